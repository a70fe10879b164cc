"""What a paired format answers: which matches there should be. The services make them so."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from brawlboard.core.errors import Conflict
from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from tournaments.formats.base import Format
from tournaments.formats.history import UNFINISHED, Badge, Entrant, History, Meeting, Status
from tournaments.formats.options import Number
from tournaments.formats.outcome import Ending

ROUND_MINUTES = Number(
    key="round_minutes",
    label=gettext_noop("Minutes a round"),
    help=gettext_noop("Starts the round clock with each pairing round. Leave blank for no clock."),
    highest=1440,
)
FIRST_TABLE = Number(
    key="first_table",
    label=gettext_noop("First table number"),
    help=gettext_noop("So that two events can share a room. A match that has a table keeps it."),
    default=1,
    highest=5000,
    folded=True,
)
ROOM_OPTIONS = (ROUND_MINUTES, FIRST_TABLE)


class NoRoom(Conflict):
    """A latecomer cannot be placed. It is worded for the desk."""


@dataclass(frozen=True, slots=True)
class Fixture:
    """A match as it should be. With a `number` it replaces that match, and without it is new."""

    players: tuple[Badge | None, ...]
    round: int
    status: Status = Status.OPEN
    result: str = ""
    walkover: bool = False
    bracket: str = ""
    slot: str = ""
    reason: str = ""
    number: int | None = None

    @classmethod
    def reopening(cls, meeting: Meeting) -> "Fixture":
        return cls(
            meeting.players,
            meeting.round or 1,
            bracket=meeting.bracket,
            slot=meeting.slot,
            number=meeting.number,
        )

    def without(self, gone: Collection[Badge]) -> "Fixture":
        """This match between two, forfeited by whichever of them has left."""
        endings = {
            (False, True): Ending.FORFEIT_WIN,
            (True, False): Ending.FORFEIT_LOSS,
            (True, True): Ending.DOUBLE_FORFEIT,
        }
        ending = endings.get((self.players[0] in gone, self.players[1] in gone))
        if ending is None:
            return self
        return replace(self, status=Status.FORFEIT, result=ending.value, walkover=True)

    def describes(self, meeting: Meeting) -> bool:
        mine = (self.players, self.status, self.result)
        return mine == (meeting.players, meeting.status, meeting.result)


@dataclass(frozen=True, slots=True)
class Repairs:
    fixtures: Sequence[Fixture] = ()
    state: Mapping[str, Any] | None = None
    """The stage's new state, if that changes too."""


def forfeiters(meeting: Meeting) -> set[Badge]:
    winner = meeting.outcome.winner if meeting.outcome else None
    return {badge for seat, badge in enumerate(meeting.seated) if seat != winner}


def latest_round(history: History) -> int:
    """0 before the first. A round that was undone leaves only void matches behind."""
    return max((m.round or 0 for m in history.meetings if m.status != Status.VOID), default=0)


class PairedFormat(Format):
    """A format either makes its matches a round at a time, or keeps them all up through repairs."""

    # Settings that shape the matches, and so cannot change once the stage has started.
    fixed_at_start: tuple[str, ...] = ()

    # Whether any pairing of the field will do for a round, so that one may be given by hand.
    takes_given_pairings = False

    def pairing(self, settings: Mapping[str, Any]) -> "PairedFormat":
        """The format that decides who meets whom, for one that borrows another's."""
        return self

    def begin(self, badges: Sequence[Badge], settings: Mapping[str, Any], seed: int) -> History:
        """The stage before any match, for players who are given best seed first."""
        entrants = [Entrant(badge, number) for number, badge in enumerate(badges, 1)]
        return History(entrants, (), settings, seed)

    def admit(self, history: History, badge: Badge) -> Entrant:
        """A latecomer's place."""
        seed = max(each.seed or 0 for each in history.entrants) + 1
        return Entrant(badge, seed)

    def planned_rounds(self, history: History) -> int | None:
        """How many rounds the organizer pairs, or None when matches open by themselves."""
        return None

    def next_round(self, history: History) -> list[Fixture]:
        raise Conflict(_("This format opens its matches by itself, so it has no round to pair."))

    def late_fixtures(self, history: History, *, take_bye: bool) -> list[Fixture]:
        """Matches for those who have none in the latest round."""
        return []

    def repairs(self, history: History) -> Repairs:
        """The matches to add or change, after any result, correction, arrival or departure."""
        return Repairs()

    def struck_off(self, history: History) -> set[Badge]:
        """Those whose matches count for nobody."""
        return set()

    def is_complete(self, history: History) -> bool:
        if any(meeting.status in UNFINISHED for meeting in history.meetings):
            return False
        return latest_round(history) >= (self.planned_rounds(history) or 1)

    def round_name(self, history: History, bracket: str, number: int) -> str:
        return _("Round %(number)d") % {"number": number}

    def cautions(self, history: History) -> list[str]:
        """What the organizer should know as the stage starts."""
        return []

    def uses_seeds(self, settings: Mapping[str, Any]) -> bool:
        """Whether the order in which players start decides whom they meet."""
        return not self.ignores_seeds(settings)

    def ignores_seeds(self, settings: Mapping[str, Any]) -> bool:
        """Whether it pairs at random, where a setting would have it use the seeds."""
        return False

    def roster_cautions(self, roster: Sequence[Entrant], settings: Mapping[str, Any]) -> list[str]:
        """Where the seeds and clubs that were given do not suit the settings."""
        return []
