"""A match that was really played, in one shape for a duel and for a table of any size."""

from collections.abc import Iterable
from dataclasses import dataclass

from tournaments.formats.history import Badge, Meeting, Status
from tournaments.formats.multiplayer.report import TableReport
from tournaments.standings.tally import Tally


@dataclass(frozen=True, slots=True)
class ScoredContest:
    number: int
    players: tuple[Badge, ...]
    rounds_won: tuple[int, ...]
    winners: tuple[int, ...]  # Seats. A drawn duel has none.

    def merit(self, seat: int) -> tuple[bool, int]:
        """Whoever has more finished ahead."""
        return seat in self.winners, self.rounds_won[seat]

    def count(self, seat: int, tally: Tally) -> None:
        tally.rounds_won += self.rounds_won[seat]
        tally.rounds_lost += sum(self.rounds_won) - self.rounds_won[seat]
        if seat in self.winners:
            tally.matches_won += 1
        elif self.winners:
            tally.matches_lost += 1
        else:
            tally.matches_drawn += 1

    def count_against(self, seat: int, rival: int, tally: Tally) -> None:
        """Between these two alone, whoever else was at the table."""
        tally.rounds_won += self.rounds_won[seat]
        tally.rounds_lost += self.rounds_won[rival]
        tally.matches_won += self.merit(seat) > self.merit(rival)
        tally.matches_lost += self.merit(seat) < self.merit(rival)
        tally.matches_drawn += self.merit(seat) == self.merit(rival)


def contests_in(meetings: Iterable[Meeting]) -> list[ScoredContest]:
    """Byes, forfeits and results that do not count yet are left out."""
    contests = []
    for meeting in meetings:
        if meeting.status != Status.CONFIRMED:
            continue
        players = tuple(meeting.seated)
        if report := TableReport.kept_in(meeting.details):
            contests.append(
                ScoredContest(meeting.number, players, report.rounds_won, report.winners)
            )
        elif (outcome := meeting.outcome) and not outcome.is_forfeit:
            winners = () if outcome.winner is None else (outcome.winner,)
            contests.append(
                ScoredContest(meeting.number, players, (outcome.won, outcome.lost), winners)
            )
    return contests
