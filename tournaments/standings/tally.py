"""Each player's wins and losses, and the batting average that they make."""

from dataclasses import astuple, dataclass
from fractions import Fraction

from tournaments.formats.history import UNSETTLED, Badge, History, Status
from tournaments.formats.outcome import Outcome


@dataclass(slots=True)
class Tally:
    matches_won: int = 0
    matches_lost: int = 0
    matches_drawn: int = 0
    rounds_won: int = 0
    rounds_lost: int = 0
    waiting: int = 0  # Reported, but not counted until confirmed.

    @property
    def matches_played(self) -> int:
        return self.matches_won + self.matches_lost + self.matches_drawn

    @property
    def rounds_played(self) -> int:
        return self.rounds_won + self.rounds_lost

    @property
    def average(self) -> Fraction | None:
        return Fraction(self.rounds_won, self.rounds_played) if self.rounds_played else None

    @property
    def average_for_sorting(self) -> float:
        """Far quicker to compare, and in the same order: equal fractions give the same float."""
        return self.rounds_won / (self.rounds_played or 1)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def add(self, outcome: Outcome, seat: int = 0) -> None:
        """Count a result, given as seat 0 saw it, for the player in `seat`."""
        self.rounds_won += outcome.lost if seat else outcome.won
        self.rounds_lost += outcome.won if seat else outcome.lost
        if outcome.winner == seat:
            self.matches_won += 1
        elif outcome.is_draw:
            self.matches_drawn += 1
        else:
            self.matches_lost += 1


def tally(history: History, *, bye: Outcome | None = None) -> dict[Badge, Tally]:
    """Every entrant's record. A bye counts as `bye`, or for nothing without it."""
    tallies = {entrant.badge: Tally() for entrant in history.entrants}
    for meeting in history.meetings:
        outcome = bye if meeting.status == Status.BYE else meeting.outcome
        for seat, badge in enumerate(meeting.players):
            if badge is None or badge not in tallies:
                continue
            if outcome:
                tallies[badge].add(outcome, seat)
            elif meeting.status in UNSETTLED:
                tallies[badge].waiting += 1
    return tallies


def format_average(average: Fraction | None) -> str | None:
    """Three places, rounding half up, as in baseball: `.667`, `.063` for 1/16, and `1.000`."""
    if average is None:
        return None
    won, played = average.as_integer_ratio()
    whole, thousandths = divmod((2000 * won + played) // (2 * played), 1000)
    return f"{whole or ''}.{thousandths:03}"
