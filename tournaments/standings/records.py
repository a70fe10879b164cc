"""A stage's results, arranged for the tiebreaks to read."""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property

from tournaments.formats.history import Badge, History
from tournaments.formats.outcome import Outcome
from tournaments.standings.tally import Tally, tally

WIN_POINTS, DRAW_POINTS = 3, 1
USUAL_FLOOR = "0.33"
LOWEST_RATE = Fraction(USUAL_FLOOR)


def points_of(record: Tally) -> int:
    return WIN_POINTS * record.matches_won + DRAW_POINTS * record.matches_drawn


class Records:
    def __init__(self, history: History, *, bye: Outcome | None = None) -> None:
        self.floor_as_given: str = history.settings.get("rate_floor", USUAL_FLOOR)
        self.floor = Fraction(self.floor_as_given)
        self.tallies = tally(history, bye=bye)
        # A rematch is listed again, and a bye adds nobody.
        self.opponents: dict[Badge, list[Badge]] = defaultdict(list)
        self.beaten: dict[Badge, list[Badge]] = defaultdict(list)
        for meeting in history.meetings:
            if outcome := meeting.outcome:
                one, other = players = meeting.seated
                self.opponents[one].append(other)
                self.opponents[other].append(one)
                if outcome.winner is not None:
                    self.beaten[players[outcome.winner]].append(players[1 - outcome.winner])

    def _rate(self, part: int, whole: int) -> Fraction:
        return max(self.floor, Fraction(part, whole or 1))

    @cached_property
    def points(self) -> dict[Badge, int]:
        return {badge: points_of(record) for badge, record in self.tallies.items()}

    @cached_property
    def match_win(self) -> dict[Badge, Fraction]:
        return {
            badge: self._rate(self.points[badge], WIN_POINTS * record.matches_played)
            for badge, record in self.tallies.items()
        }

    @cached_property
    def round_win(self) -> dict[Badge, Fraction]:
        return {
            badge: self._rate(record.rounds_won, record.rounds_played)
            for badge, record in self.tallies.items()
        }
