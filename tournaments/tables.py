"""The lists of an event, for the public and for the desk."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import django_tables2 as tables
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from brawlboard.templatetags.ui import marks
from tournaments.formats.history import History
from tournaments.models import Entry, Event, LogEntry, Match, Stage
from tournaments.selectors.standings import StandingRow
from tournaments.templatetags.events import check_mark, status_pill

MEDALS = 3
ROWS_A_PAGE = 50


def styled(classes: str) -> dict[str, Any]:
    return {"cell": {"class": classes}}


class EventTable(tables.Table):
    def __init__(self, data: Iterable, event: Event, **options: Any) -> None:
        super().__init__(data, **options)
        self.event = event

    def paginate(self, *args: Any, **kwargs: Any) -> Any:
        kwargs["per_page"] = ROWS_A_PAGE  # Or ?per_page= could ask for every row at once.
        return super().paginate(*args, **kwargs)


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
        added += [
            (key, gettext(label), f"-{key}", "num wide-only" if place else "num strong")
            for place, (key, label) in enumerate(columns.items())
        ]
        if stage.rules.paired:
            # Matches decide a paired stage, so on a phone they take the place of the average.
            # Tables won have a column of their own, which leaves that place to the rounds.
            first, second = (
                ("num wide-only", "num") if stage.rules.multiplayer else ("num", "num wide-only")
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
        super().__init__(records, stage.event, extra_columns=extra_columns)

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
            **{key: _figure_cell(figure) for key, figure in row.standing.figures.items()},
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
    notes = [] if entry.active else [entry.get_status_display()]
    if waiting:
        notes.append(ngettext("%d waiting", "%d waiting", waiting) % waiting)
    return format_html(
        '<a href="{}"><bdi>{}</bdi></a>{}<span class="phone-only under-name">{}</span>',
        entry.get_absolute_url(),
        row.label,
        format_html_join("", ' <span class="pill">{}</span>', ((note,) for note in notes)),
        entry.fighter_name,
    )


def _average_cell(average: str | None, rating: int | None) -> str | None:
    """A phone has no room for the rating's column, so it goes underneath."""
    if average is None or rating is None:
        return average
    rated = gettext("rated %d") % rating
    return format_html('{}<span class="phone-only under-name">{}</span>', average, rated)


def _figure_cell(figure: Fraction | float) -> str:
    """A figure that the format adds: a count, or a rate."""
    return f"{float(figure):.1%}" if isinstance(figure, Fraction) else str(figure)


class MatchTable(EventTable):
    caption = _("Matches")
    match_route = "events:match"

    number = tables.Column(_("Match"), attrs=styled("shrink"))
    players = tables.Column(_("Players"), orderable=False, attrs=styled("name"))
    result = tables.Column(_("Result"), orderable=False, empty_values=())
    depth = tables.Column(_("Check"), orderable=False, attrs=styled("wide-only"))
    played_at = tables.DateTimeColumn("D H:i", verbose_name=_("Time"), attrs=styled("wide-only"))

    class Meta:
        empty_text = _("No matches to show. Each one appears here as it is reported.")

    def render_number(self, value: int) -> SafeString:
        address = reverse(self.match_route, args=[self.event.slug, value])
        return format_html('<a class="number-link" href="{}">{}</a>', address, value)

    def render_players(self, value: list[Entry | None]) -> SafeString:
        names = ((self.event.label(entry) if entry else _("to be decided"),) for entry in value)
        between = format_html(' <span class="muted">{}</span> ', _("v"))
        return format_html_join(between, "<bdi>{}</bdi>", names)

    def render_result(self, value: str, record: Match) -> SafeString:
        shown = "" if record.status == "confirmed" else status_pill(record)
        return format_html("{} {}", marks(value), shown)

    def render_depth(self, record: Match) -> SafeString:
        return check_mark(record)


class DeskMatchTable(MatchTable):
    match_route = "desk:match"


class RosterTable(EventTable):
    caption = _("Players")

    badge = tables.Column(_("Badge"), attrs=styled("shrink num"))
    name = tables.Column(_("Player"), order_by="key", attrs=styled("name"))
    fighter_name = tables.Column(_("Fighter"))
    seed = tables.Column(_("Seed"), attrs=styled("num wide-only"))
    status = tables.Column(_("Status"), attrs=styled("wide-only"))

    class Meta:
        empty_text = _("No players to show. Add them one at a time, or from a file.")
        row_attrs = {"class": lambda record: "" if record.active else "is-muted"}

    def render_name(self, record: Entry) -> SafeString:
        address = reverse("desk:player", args=[self.event.slug, record.badge])
        return format_html('<a href="{}"><bdi>{}</bdi></a>', address, record.name)


class LogTable(EventTable):
    caption = _("Log")

    created_at = tables.DateTimeColumn("D H:i:s", verbose_name=_("When"))
    by = tables.Column(_("Who"), empty_values=(), attrs=styled("name"))
    message = tables.Column(_("What"), attrs=styled("name"))

    class Meta:
        orderable = False
        empty_text = _("Nothing in the log is about anyone by that name.")

    def render_by(self, record: LogEntry) -> str:
        return str(record.by_entry or record.by_staff or _("Server"))

    def render_message(self, record: LogEntry) -> SafeString:
        parts: list[object] = [record]
        if record.entry and record.entry != record.by_entry:
            parts.append(record.entry)
        if record.match_number:
            address = reverse("desk:match", args=[self.event.slug, record.match_number])
            label = _("match %d") % record.match_number
            parts.append(format_html('<a href="{}">{}</a>', address, label))
        return format_html_join(" · ", "<bdi>{}</bdi>", ((part,) for part in parts))
