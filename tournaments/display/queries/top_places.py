"""The top of an event or a season, for the podium, a chat message and a link's preview."""

from dataclasses import dataclass, field

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.display.queries.live import live_standings
from tournaments.display.queries.standings import StandingRow, champions
from tournaments.models import Event
from tournaments.shared.queries.stages import stages_so_far

NAMES_IN_A_SENTENCE = 3


@dataclass(frozen=True)
class TopPlace:
    rank: int
    name: str
    detail: str


@dataclass(frozen=True)
class TopPlaces:
    name: str
    state: str  # Whether these are final.
    about: str
    places: list[TopPlace]  # Empty until somebody is first.
    still_in: list[str] = field(default_factory=list)  # A bracket has no leader until it ends.

    @property
    def names(self) -> list[str]:
        return [self.name, *(place.name for place in self.places), *self.still_in]

    def holders(self, rank: int) -> list[TopPlace]:
        return [place for place in self.places if place.rank == rank]


def top_of_event(event: Event) -> TopPlaces:
    rows = live_standings(event).shown_rows
    about = [played_as(event), ngettext("%d player", "%d players", len(rows)) % len(rows)]
    places = [TopPlace(row.rank, row.label, _detail(row)) for row in rows if row.rank]
    return TopPlaces(
        event.name,
        _("Final results") if event.finished else _("Results so far"),
        " · ".join(filter(None, [*about, day_of(event)])),
        places if champions(rows) else [],
        [row.label for row in rows if row.standing.still_in],
    )


def played_as(event: Event) -> str:
    """Such as "Swiss, then Single elimination"."""
    return _(", then ").join(_(stage.rules.name) for stage in stages_so_far(event))


def day_of(event: Event) -> str:
    played = event.matches.exclude(played_at=None).order_by("played_at")
    began = event.starts_at or played.values_list("played_at", flat=True).first()
    return date_format(timezone.localtime(began, event.zone), "j F Y") if began else ""


def summary_of(event: Event) -> str:
    """A chat keeps a preview for good, so it names nobody until the event is finished."""
    if not event.finished:
        return _("%s. Standings, matches and players.") % played_as(event)
    top = top_of_event(event)
    winners = [place.name for place in top.holders(1)]
    return (_("Won by %s. ") % some_of(winners) if winners else "") + top.about


def some_of(names: list[str], most: int = NAMES_IN_A_SENTENCE) -> str:
    shown = ", ".join(names[:most])
    if len(names) <= most:
        return shown
    return _("%(names)s and %(count)d more") % {"names": shown, "count": len(names) - most}


def _detail(row: StandingRow) -> str:
    tally, is_paired = row.tally, row.entry.event.stage.rules.paired
    record = f"{tally.matches_won}–{tally.matches_lost}"
    record += f"–{tally.matches_drawn}" if tally.matches_drawn else ""
    parts = [record, None if is_paired else row.average, row.entry.fighter_name]
    return " · ".join(filter(None, parts))
