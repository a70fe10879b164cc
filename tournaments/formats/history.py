"""What a format is told about a stage. Players are badge numbers, which survive a restore."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol

from tournaments.formats.outcome import Outcome, read_outcome

Badge = int


class Status(StrEnum):
    WAITING = "waiting"  # For a player who is not known yet.
    OPEN = "open"
    PENDING = "pending"
    DISPUTED = "disputed"
    CONFIRMED = "confirmed"
    BYE = "bye"
    FORFEIT = "forfeit"
    VOID = "void"


UNSETTLED = frozenset({Status.PENDING, Status.DISPUTED})
UNFINISHED = UNSETTLED | {Status.WAITING, Status.OPEN}
DECIDED = frozenset({Status.CONFIRMED, Status.FORFEIT})


@dataclass(frozen=True, slots=True)
class Entrant:
    badge: Badge
    seed: int | None = None
    dropped: bool = False
    disqualified: bool = False
    group: int | None = None
    club: str = ""


class Placed(Protocol):
    """Where a match stands in its stage, whether it is stored or not."""

    @property
    def round(self) -> int | None: ...
    @property
    def bracket(self) -> str: ...
    @property
    def slot(self) -> str: ...


@dataclass(frozen=True, slots=True)
class MatchPlace:
    round: int | None
    bracket: str
    slot: str


@dataclass(frozen=True, slots=True)
class Meeting:
    """One match. `result` is as the first seat saw it, and `details` is the format's own."""

    number: int
    players: tuple[Badge | None, ...]
    status: Status
    result: str = ""
    round: int | None = None
    bracket: str = ""
    slot: str = ""
    details: Mapping[str, Any] | None = None

    @property
    def outcome(self) -> Outcome | None:
        """The result of a match between two, once it counts."""
        counts = self.status in DECIDED and not self.is_reported_table
        return read_outcome(self.result) if counts else None

    @property
    def is_reported_table(self) -> bool:
        return bool(self.details and "report" in self.details)

    @property
    def seated(self) -> list[Badge]:
        return [badge for badge in self.players if badge is not None]

    @property
    def is_walkover(self) -> bool:
        """Whether the rules settled it because somebody left, so that coming back can undo it."""
        return bool(self.details and self.details.get("walkover"))

    @property
    def was_played(self) -> bool:
        """Whether a person has given it a result, confirmed or not."""
        return self.status in DECIDED | UNSETTLED and not self.is_walkover


@dataclass(frozen=True, slots=True)
class History:
    entrants: Sequence[Entrant]
    meetings: Sequence[Meeting] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0
    # What the format fixed as it went along, such as the size of a bracket.
    state: Mapping[str, Any] = field(default_factory=dict)

    @property
    def gone(self) -> set[Badge]:
        return {each.badge for each in self.entrants if each.dropped or each.disqualified}
