"""The sortable lists of how players and fighters have done."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import django_tables2 as tables
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from brawlboard.core.limits import MAX_PLAYERS
from fighters.templatetags.dice import recipe_dice
from tournaments.display.queries.charts import FighterRecord
from tournaments.display.queries.standings import StandingRow
from tournaments.formats.history import History
from tournaments.models import Event, Stage
from tournaments.shared.pages import EventTable, styled
from tournaments.standings.tally import format_average
from tournaments.standings.workings import format_figure

MEDALS = 3


class StandingsTable(EventTable):
    """Its records hold only what they are sorted by, and `cells_of` draws the few on the page."""

    caption = _("Standings")

    rank = tables.Column(_("Rank"), order_by="place", attrs=styled("shrink"))
    name = tables.Column(_("Player"), order_by="key", attrs=styled("name"))
    fighter = tables.Column(_("Fighter"), attrs=styled("wide-only"))
    matches = tables.Column(_("Matches"), order_by="-matches_won", attrs=styled("num wide-only"))
    rounds = tables.Column(_("Rounds"), order_by="-rounds_won", attrs=styled("num"))
    average = tables.Column(_("Average"), order_by="-exact", attrs=styled("num strong"))

    class Meta:
        empty_text = _("Nobody by that name or with that fighter.")
        row_attrs = {"data-badge": lambda record: record["row"].entry.badge}

    def __init__(
        self,
        rows: list[StandingRow],
        stage: Stage,
        outline: History,
        ratings: Mapping[int, int] | None = None,
    ) -> None:
        self.ratings = ratings or {}
        columns = stage.rules.columns(outline)
        added = [("rating", gettext("Rating"), "-rated", "num wide-only")] if ratings else []
        # A phone has room for one figure, or for both of a table's, which are short.
        others = "num" if not stage.rules.records_wins_and_losses else "num wide-only"
        added += [
            (key, gettext(label), f"-{key}", others if place else "num strong")
            for place, (key, label) in enumerate(columns.items())
        ]
        if not stage.rules.ranks_by_average:
            # Matches decide a paired stage, so on a phone they take the place of the average.
            # Tables won have a column of their own, which leaves that place to the rounds.
            first, second = (
                ("num wide-only", "num")
                if not stage.rules.records_wins_and_losses
                else ("num", "num wide-only")
            )
            added += [
                ("matches", gettext("Matches"), "-matches_won", first),
                ("rounds", gettext("Rounds"), "-rounds_won", second),
                ("average", gettext("Average"), "-exact", "num wide-only"),
            ]
        extra_columns = [
            (name, tables.Column(label, order_by=order, attrs=styled(classes)))
            for name, label, order, classes in added
        ]
        blanks = dict.fromkeys(columns)
        records = [blanks | self._sort_keys(place, row) for place, row in enumerate(rows)]
        empty = [] if any(row.entry.fighter_name for row in rows) else ["fighter"]
        super().__init__(records, stage.event, extra_columns=extra_columns, exclude=empty)

    def cells_of(self, record: dict[str, Any]) -> dict[str, object]:
        row: StandingRow = record["row"]
        tally, rating = row.tally, self.ratings.get(row.entry.badge)
        drawn = f"–{tally.matches_drawn}" if tally.matches_drawn else ""
        return {
            "rank": _rank_cell(row),
            "name": _name_cell(row),
            "fighter": row.entry.fighter_name,
            "matches": f"{tally.matches_won}–{tally.matches_lost}{drawn}",
            "rounds": f"{tally.rounds_won}–{tally.rounds_lost}",
            "average": _average_cell(row.average, rating),
            "rating": rating,
            **{key: format_figure(figure) for key, figure in row.standing.figures.items()},
        }

    def _sort_keys(self, place: int, row: StandingRow) -> dict[str, Any]:
        entry, tally = row.entry, row.tally
        return {
            "row": row,
            "place": place,
            "key": entry.key,
            "fighter": entry.fighter_name,
            "matches_won": tally.matches_won,
            "rounds_won": tally.rounds_won,
            "exact": tally.average_for_sorting if tally.rounds_played else -1,
            "rated": self.ratings.get(entry.badge, -math.inf),
            **row.standing.figures,
        }


def _rank_cell(row: StandingRow) -> SafeString:
    if row.rank is None:
        note = _("Still in") if row.standing.still_in else _("Unranked")
        return format_html('<span class="muted small">{}</span>', note)
    if row.rank <= MEDALS:
        return format_html('<span class="medal medal--{0}">{0}</span>', row.rank)
    return format_html('<span class="plain-rank">{}</span>', row.rank)


def _name_cell(row: StandingRow) -> SafeString:
    entry, waiting = row.entry, row.tally.waiting
    # Beside a rank, a namesake's "#2" would pass for one.
    notes = [] if row.label == entry.name else [gettext("badge number")]
    if not entry.active:
        notes.append(entry.get_status_display())
    if waiting:
        notes.append(ngettext("%d waiting", "%d waiting", waiting) % waiting)
    return _drawn_name(entry.event.slug, entry.badge, row.label, entry.fighter_name, *notes)


@lru_cache(maxsize=MAX_PLAYERS)
def _drawn_name(slug: str, badge: int, label: str, fighter: str, *notes: str) -> SafeString:
    """Kept, since it is half the cost of a row, and few of them change with a result."""
    return format_html(
        '<a href="{}"><bdi>{}</bdi></a>{}<span class="phone-only under-name">{}</span>',
        reverse("events:player", args=[slug, badge]),
        label,
        format_html_join("", ' <span class="pill">{}</span>', ((note,) for note in notes)),
        fighter,
    )


def _average_cell(average: str | None, rating: int | None) -> str | None:
    """A phone has no room for the rating's column, so it goes underneath."""
    if average is None or rating is None:
        return average
    rated = gettext("rated %d") % rating
    return format_html('{}<span class="phone-only under-name">{}</span>', average, rated)


class FighterRecordTable(EventTable):
    caption = _("Results by fighter")

    name = tables.Column(_("Fighter"), attrs=styled("name strong"))
    recipe = tables.Column(_("Dice"), orderable=False, attrs=styled("wide-only"))
    players = tables.Column(_("Players"), order_by="-players", attrs=styled("num wide-only"))
    matches = tables.Column(_("Matches"), order_by="-matches_won", attrs=styled("num"))
    rounds = tables.Column(_("Rounds"), order_by="-rounds_won", attrs=styled("num wide-only"))
    average = tables.Column(_("Average"), order_by="-exact", attrs=styled("num strong"))

    class Meta:
        empty_text = _("Fighters appear here once they have played a match.")

    def __init__(self, records: list[FighterRecord], event: Event) -> None:
        super().__init__([_row(record) for record in records], event)

    def render_recipe(self, value: str) -> SafeString:
        return recipe_dice(value, "small")

    def render_average(self, value: str, record: dict[str, Any]) -> SafeString:
        bar = '<progress class="average-bar" value="{}" aria-hidden="true"></progress> {}'
        return format_html(bar, f"{record['exact']:.3f}", value)


def _row(record: FighterRecord) -> dict[str, Any]:
    tally = record.tally
    drawn = f"–{tally.matches_drawn}" if tally.matches_drawn else ""
    return {
        "name": record.name,
        "recipe": record.recipe,
        "players": len(record.players),
        "matches": f"{tally.matches_won}–{tally.matches_lost}{drawn}",
        "matches_won": tally.matches_won,
        "rounds": f"{tally.rounds_won}–{tally.rounds_lost}",
        "rounds_won": tally.rounds_won,
        "average": format_average(tally.average),
        "exact": float(tally.average or 0),
    }
