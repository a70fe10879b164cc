"""Makes the stored matches say what the reconciliation rule found. Callers hold the lock."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import reduce

from tournaments.checks.reconciliation import SIDES, Meeting
from tournaments.checks.scores import read_scores, write_scores
from tournaments.checks.submission import Checked, Depth
from tournaments.formats.history import Status
from tournaments.formats.outcome import Outcome
from tournaments.models import CardLine, Match, Result, Seat, Stage
from tournaments.results.pair_papers import Filed, PairPapers
from tournaments.results.services.versions import (
    Revision,
    counted_status,
    next_match_number,
    save_revisions,
    save_rows,
)
from tournaments.shared.journal import Actor


@dataclass(frozen=True)
class Arrival:
    """A result that comes from a phone or the desk, as side 0 saw it."""

    side: int
    checked: Checked
    played_at: datetime


Arrivals = dict[Meeting, Arrival]


class Reconciler:
    """Collects the changes for any number of pairs, and then saves them in a few queries."""

    def __init__(self, stage: Stage, *, source: Result.Source, by: Actor) -> None:
        self.stage, self.source, self.by = stage, source, by
        self._numbered = next_match_number(stage.event) - 1
        self._revisions: list[Revision] = []
        self._seats: list[Seat] = []
        self._lines: list[tuple[CardLine, Match]] = []

    def file_pair(
        self, papers: PairPapers, meetings: Sequence[Meeting], arrivals: Arrivals | None = None
    ) -> dict[Meeting, Match]:
        """Gives each meeting of a free-for-all a match, keeping the numbers that people know."""
        homes = _homes(papers, meetings)
        for filed in papers.matches:
            if filed not in homes.values() and filed.match.status != Status.VOID:
                self.clear(filed, Status.VOID)
        for meeting in meetings:
            arrival = arrivals.get(meeting) if arrivals else None
            if meeting not in homes:
                homes[meeting] = self._new_match(papers, _first_side(papers, meeting, arrival))
            self.file(papers, meeting, homes[meeting], arrival)
        return {meeting: filed.match for meeting, filed in homes.items()}

    def file(
        self, papers: PairPapers, meeting: Meeting, filed: Filed, arrival: Arrival | None = None
    ) -> None:
        match, rows = filed.match, [papers.lines[line] for line in meeting.lines.values()]
        self._lines += [(row, match) for row in rows]
        if filed.ruled or filed.objected_to:
            return
        times = [row.played_at for row in rows] + [match.played_at]
        times += [arrival.played_at] if arrival else []
        match.played_at = min(filter(None, times), default=None)
        if meeting.ruled and arrival:
            match.reported_by_id = None
            self._revise(filed, Status.CONFIRMED, arrival.checked)
            return
        match.set_apart = bool(meeting.recorded and meeting.recorded.set_apart)
        claims_moved = self._take_claims(filed, meeting)
        had_paper = any(each.source == Result.Source.PAPER for each in filed.versions)
        if rows or had_paper or claims_moved:
            self._judge(papers, meeting, filed, arrival)

    def clear(self, filed: Filed, status: Status) -> None:
        """For a match whose last line has gone, or that turned out to be another one."""
        self._take_claims(filed, Meeting())
        filed.match.reported_by_id = filed.match.played_at = None
        self._revisions.append(Revision(filed.match, status, None, Result.Source.PAPER))

    def save(self) -> None:
        save_revisions(self._revisions, by=self.by)
        save_rows(Seat, self._seats)
        moved = [(row, match) for row, match in self._lines if _needs_saving(row, match)]
        for row, match in moved:
            row.match_id = match.pk
        # In the order that they were written, which is the order of the card.
        save_rows(CardLine, sorted((row for row, _match in moved), key=lambda row: row.typed))

    def _judge(
        self, papers: PairPapers, meeting: Meeting, filed: Filed, arrival: Arrival | None
    ) -> None:
        match, reporter = filed.match, _reporter(meeting, filed)
        words = (
            meeting.words(0) + meeting.words(1) if meeting.agreed else meeting.words(reporter)[:1]
        )
        checked = _fullest(words, _evidence(papers, meeting, filed, arrival))
        settled = meeting.agreed and len(meeting.speakers) == 2
        if not meeting.agreed:
            status = Status.DISPUTED
        elif settled or self.stage.event.confirmation == "trust":
            status = counted_status(checked)
        else:
            status = Status.PENDING
        # With both players heard, there is no report left for either to answer.
        reported_by = None if settled else papers.pair[reporter]
        must_save = bool(arrival) or (reported_by != match.reported_by_id and not match.decided)
        match.reported_by_id = reported_by
        seen = checked.seen_from(filed.turn)
        now = (status, str(seen.outcome), write_scores(seen.scores))
        if must_save or now != (match.status, match.result, match.scores):
            self._revise(filed, status, checked, on_paper=arrival is None)

    def _revise(
        self, filed: Filed, status: Status, checked: Checked, *, on_paper: bool = False
    ) -> None:
        source = Result.Source.PAPER if on_paper else self.source
        self._revisions.append(Revision(filed.match, status, checked.seen_from(filed.turn), source))

    def _take_claims(self, filed: Filed, meeting: Meeting) -> bool:
        said = meeting.recorded.said if meeting.recorded else (None, None)
        moved = False
        for side, (seat, word) in enumerate(zip(filed.seats, said, strict=True)):
            claim = str(word.seen_from(side)) if word else ""
            if claim != seat.claim:
                seat.claim, moved = claim, True
                self._seats += [seat] if seat.pk else []
        return moved

    def _new_match(self, papers: PairPapers, first_side: int) -> Filed:
        self._numbered += 1
        match = Match(event_id=self.stage.event_id, stage_id=self.stage.pk, number=self._numbered)
        seats = [
            Seat(match=match, position=side ^ first_side, entry_id=papers.pair[side])
            for side in SIDES
        ]
        self._seats += seats
        return Filed(match, seats)


def count_live(meetings: Iterable[Meeting]) -> int:
    return sum(not meeting.void for meeting in meetings)


def _homes(papers: PairPapers, meetings: Sequence[Meeting]) -> dict[Meeting, Filed]:
    """A recorded match keeps its own. The others take one that their lines had, or any spare."""
    by_number = {filed.match.number: filed for filed in papers.matches}
    homes = {
        meeting: by_number.pop(meeting.recorded.number)
        for meeting in meetings
        if meeting.recorded and meeting.recorded.number and meeting.recorded.number in by_number
    }
    for meeting in meetings:
        for line in meeting.lines.values():
            had = papers.filed_under(papers.lines[line])
            if had and meeting not in homes and had.match.number in by_number:
                homes[meeting] = by_number.pop(had.match.number)
    spare = sorted(by_number.values(), key=lambda filed: filed.match.status == Status.VOID)
    homeless = [meeting for meeting in meetings if meeting not in homes and meeting.lines]
    return homes | dict(zip(homeless, spare, strict=False))


def _first_side(papers: PairPapers, meeting: Meeting, arrival: Arrival | None) -> int:
    if arrival:
        return arrival.side
    lines = sorted(meeting.lines.values(), key=lambda line: papers.lines[line].typed)
    return lines[0].side if lines else meeting.speakers[0]


def _reporter(meeting: Meeting, filed: Filed) -> int:
    """The side whose account a pending or disputed match shows, for the other to answer."""

    def precedence(side: int) -> tuple[bool, bool, int]:
        seat = filed.seats[side]
        return (not seat.claim, seat.entry_id != filed.match.reported_by_id, seat.position)

    return min(meeting.speakers, key=precedence)


def _needs_saving(row: CardLine, match: Match) -> bool:
    return bool(row.typed) or row.match_id != match.pk


def _evidence(
    papers: PairPapers, meeting: Meeting, filed: Filed, arrival: Arrival | None
) -> list[Checked]:
    """The accounts that came with scores."""
    sources: list[tuple[Result | CardLine, int]] = [
        (version, filed.turn) for version in filed.versions if version.source != Result.Source.PAPER
    ]
    sources += [(papers.lines[line], side) for side, line in sorted(meeting.lines.items())]
    return [
        Checked(each.outcome, read_scores(each.scores), Depth(each.depth)).seen_from(turn)
        for each, turn in sources
        if each.scores and each.depth
    ] + ([arrival.checked] if arrival and arrival.checked.scores else [])


def _fullest(words: Sequence[Outcome], evidence: Sequence[Checked]) -> Checked:
    outcome = reduce(Outcome.merged_with, words)
    fitting = [each for each in evidence if each.outcome.agrees_with(outcome)]
    if not fitting:
        return Checked(outcome)
    return max(fitting, key=lambda each: (each.depth.level, write_scores(each.scores)))
