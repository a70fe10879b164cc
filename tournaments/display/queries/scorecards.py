"""A player's scorecard, made from the results."""

from collections import Counter
from dataclasses import dataclass, field

from django.utils.functional import cached_property

from tournaments.checks.scores import mirror_scores, read_scores, write_scores
from tournaments.display.queries.live import live_board
from tournaments.display.queries.standings import StandingRow
from tournaments.formats.history import UNFINISHED, UNSETTLED, Status
from tournaments.models import Entry, FighterCopy, Match, Seat
from tournaments.shared.queries.matches import matches_of


@dataclass(frozen=True)
class Line:
    """A match between two, from one player's side."""

    match: Match
    mine: Seat
    theirs: Seat

    @property
    def opponent(self) -> Entry | None:
        return self.theirs.entry

    @property
    def result(self) -> str:
        return str(self.match.outcome.seen_from(self.mine.position)) if self.match.result else ""

    @property
    def scores(self) -> str:
        scores = read_scores(self.match.scores)
        return write_scores(mirror_scores(scores) if self.mine.position else scores)

    @property
    def won(self) -> bool:
        return bool(self.result) and self.match.outcome.winner == self.mine.position

    @property
    def reported_by_them(self) -> bool:
        return (
            self.theirs.entry_id is not None and self.match.reported_by_id == self.theirs.entry_id
        )

    @property
    def needs_my_answer(self) -> bool:
        return self.reported_by_them and self.match.status == Status.PENDING and not self.mine.claim

    @property
    def open_to_challenge(self) -> bool:
        """A report that counted on trust, and that this player has not spoken to."""
        return self.reported_by_them and self.match.decided and not self.mine.claim


@dataclass
class Rivalry:
    """A row of the card: one opponent, and every meeting with them."""

    opponent: Entry
    lines: list[Line] = field(default_factory=list)
    meetings_left: int | None = None  # None where the format does the pairing.


class Card:
    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.event = entry.event
        self.stage = entry.event.stage

    @cached_property
    def matches(self) -> list[Match]:
        return matches_of(self.entry)

    @cached_property
    def lines(self) -> list[Line]:
        lines = []
        for match in self.matches:
            seats = sorted(match.seats.all(), key=lambda seat: seat.entry_id != self.entry.pk)
            is_a_duel = len(seats) == 2 and not match.stage.rules.multiplayer
            if is_a_duel and match.status != Status.VOID:
                lines.append(Line(match, *seats))
        return lines

    @cached_property
    def rivalries(self) -> list[Rivalry]:
        rows: dict[int, Rivalry] = {}
        for line in self.lines:
            if line.opponent and line.result:
                rows.setdefault(line.opponent.pk, Rivalry(line.opponent)).lines.append(line)
        for row in rows.values():
            row.meetings_left = self.meetings_left(row.opponent)
        return list(rows.values())

    @property
    def to_answer(self) -> list[Line]:
        return [line for line in self.lines if line.needs_my_answer]

    @cached_property
    def standing(self) -> StandingRow | None:
        return live_board(self.event).rows_by_entry.get(self.entry.pk)

    @property
    def ranked_players(self) -> int:
        return sum(row.rank is not None for row in live_board(self.event).rows)

    @cached_property
    def opponents(self) -> list[Entry]:
        """Whom this player could report a match against now."""
        in_play = [
            line.opponent
            for line in self.lines
            if line.opponent
            and line.match.stage_id == self.stage.pk
            and line.match.status in (UNFINISHED if self.stage.rules.paired else UNSETTLED)
        ]
        if self.stage.rules.paired:
            return list(dict.fromkeys(in_play))
        board = live_board(self.event)
        in_stage = {entrant.badge for entrant in board.outline.entrants} - {self.entry.badge}
        others = (other for other in board.entries_by_name if other.badge in in_stage)
        return [other for other in others if other.active or other in in_play]

    @property
    def fighter(self) -> FighterCopy:
        return self.fighter_of(self.entry)

    def fighter_of(self, entry: Entry) -> FighterCopy:
        """The one picked for the match in play, once both picks are in. Otherwise their own."""
        return self._picks.get(entry.pk, entry)

    @cached_property
    def _picks(self) -> dict[int | None, Seat]:
        return {
            seat.entry_id: seat
            for line in reversed(self.lines)
            if line.match.status in UNFINISHED
            and line.mine.fighter_name
            and line.theirs.fighter_name
            for seat in (line.mine, line.theirs)
        }

    def meetings_left(self, opponent: Entry) -> int | None:
        if self._most_meetings is None:
            return None
        return max(0, self._most_meetings - self._meetings.get(opponent.pk, 0))

    @cached_property
    def _most_meetings(self) -> int | None:
        return None if self.stage.rules.paired else int(self.stage.settings["max_meetings"])

    @cached_property
    def _meetings(self) -> Counter[int | None]:
        in_stage = (line for line in self.lines if line.match.stage_id == self.stage.pk)
        return Counter(line.theirs.entry_id for line in in_stage)
