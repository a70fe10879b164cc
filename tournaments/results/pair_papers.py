"""All that a stage knows about two players' meetings, in the terms of the reconciliation rule."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import QuerySet

from tournaments.checks.reconciliation import Line, Recorded
from tournaments.formats.history import Status
from tournaments.formats.outcome import Outcome, read_outcome
from tournaments.models import CardLine, Entry, Match, Result, Seat, Stage

RULINGS = (Result.Source.DESK, Result.Source.FILE)

Pair = tuple[int, int]  # Two entries' keys. The lower is on side 0.


def pair_of(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


@dataclass(eq=False)
class Filed:
    """A match, with its seats by side and its versions."""

    match: Match
    seats: list[Seat]
    versions: list[Result] = field(default_factory=list)

    @property
    def turn(self) -> int:
        """Give this to `seen_from` to go between the first seat's view and side 0's."""
        return self.seats[0].position

    @property
    def ruled(self) -> bool:
        return any(version.source in RULINGS for version in self.versions)

    @property
    def objected_to(self) -> bool:
        """Disputed by a player who gave no result of their own."""
        silent = {seat.entry_id for seat in self.seats if not seat.claim}
        if self.match.status != Status.DISPUTED or not self.versions:
            return False
        latest = self.versions[-1]
        return latest.source == Result.Source.PHONE and latest.by_entry_id in silent

    def recorded(self) -> Recorded | None:
        """None for a match that rests on paper alone."""
        match = self.match
        standing = match.outcome.seen_from(self.turn) if match.result else None
        said = [
            read_outcome(seat.claim).seen_from(side) if seat.claim else None
            for side, seat in enumerate(self.seats)
        ]
        if self.ruled:
            earlier = [each.outcome.seen_from(self.turn) for each in self.versions if each.result]
            overruled = (*earlier, *filter(None, said))
            return Recorded(match.number, (standing, standing), True, overruled)
        if self.objected_to:
            said = [standing if s.entry_id == match.reported_by_id else None for s in self.seats]
        if not any(said):
            return None
        return Recorded(
            match.number,
            (said[0], said[1]),
            set_apart=match.set_apart,
            objected_to=self.objected_to,
        )

    def overrules(self, outcome: Outcome) -> bool:
        """Whether it was settled against a line that says this, by staff or by a concession."""
        if self.match.status == Status.VOID:
            return self.ruled
        standing = self.match.outcome.seen_from(self.turn) if self.match.decided else outcome
        return not standing.agrees_with(outcome)


@dataclass
class PairPapers:
    pair: Pair
    matches: list[Filed] = field(default_factory=list)
    lines: dict[Line, CardLine] = field(default_factory=dict)

    def add_line(self, row: CardLine, *, kept_in: int | None = None) -> None:
        side = 1 - self.pair.index(row.opponent_id)
        outcome = read_outcome(row.result).seen_from(side)
        filed = self.filed_under(row)
        if filed and not row.typed and filed.overrules(outcome):
            kept_in = filed.match.number
        self.lines[Line(side, outcome, row.meeting, row.older_than, kept_in)] = row

    def filed_under(self, row: CardLine) -> Filed | None:
        return next((f for f in self.matches if row.match_id and f.match.pk == row.match_id), None)


def lines_between(stage: Stage, one: Entry, other: Entry) -> QuerySet[CardLine]:
    pair = (one.pk, other.pk)
    return CardLine.objects.filter(card__stage=stage, card__entry__in=pair, opponent__in=pair)


def pairs_on_paper(stage: Stage) -> set[frozenset[int]]:
    lines = CardLine.objects.filter(card__stage=stage).order_by()
    return set(map(frozenset, lines.values_list("card__entry_id", "opponent_id")))


def papers_between(stage: Stage, one: Entry, other: Entry) -> dict[Pair, PairPapers]:
    """Starts from the two players, so a big event costs no more."""
    shared = set(one.seats.values_list("match_id", flat=True))
    shared &= set(other.seats.values_list("match_id", flat=True))
    return _gather(stage, Match.objects.filter(pk__in=shared), lines_between(stage, one, other))


def papers_of_stage(stage: Stage) -> dict[Pair, PairPapers]:
    return _gather(stage, stage.matches.all(), CardLine.objects.filter(card__stage=stage))


def _gather(
    stage: Stage, matches: QuerySet[Match], lines: QuerySet[CardLine]
) -> dict[Pair, PairPapers]:
    seats, versions = defaultdict(list), defaultdict(list)
    for seat in Seat.objects.filter(match__in=matches, entry__isnull=False).order_by("entry_id"):
        seats[seat.match_id].append(seat)
    for version in Result.objects.filter(match__in=matches).defer("record"):
        versions[version.match_id].append(version)

    papers: dict[Pair, PairPapers] = {}
    for match in matches:
        if match.stage_id == stage.pk and len(seats[match.pk]) == 2:
            pair = pair_of(*(seat.entry_id or 0 for seat in seats[match.pk]))
            filed = Filed(match, seats[match.pk], versions[match.pk])
            papers.setdefault(pair, PairPapers(pair)).matches.append(filed)
    for row in lines.select_related("card"):
        pair = pair_of(row.card.entry_id, row.opponent_id)
        papers.setdefault(pair, PairPapers(pair)).add_line(row)
    return papers
