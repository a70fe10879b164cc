"""Matches with all that has been said of them, in the terms of the rules that decide them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from math import inf

from django.db.models import F, QuerySet

from tournaments.checks.agreement import Action, Decision, Policy, Ruling, decide, standing
from tournaments.checks.submission import Checked, Depth
from tournaments.checks.which_match import Known
from tournaments.formats.history import DECIDED, UNSETTLED, Status
from tournaments.formats.outcome import Outcome
from tournaments.models import CardLine, Claim, Entry, Match, Result, Seat, Stage
from tournaments.shared.queries.matches import shared_matches, with_players
from tournaments.shared.queries.stages import load_history

RULINGS = (Result.Source.DESK, Result.Source.FILE)
AT_ONCE = 900  # Keys in one query, which SQLite limits.

Pair = tuple[int, int]  # Two entries' keys, the lower first.


def pair_of(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


@dataclass(eq=False)
class Evidence:
    """A match, and every claim that it has had, oldest first. Those with no key are unsaved."""

    match: Match
    players: Sequence[Entry | None]
    claims: list[Claim] = field(default_factory=list)
    ruling: Ruling | None = None
    versions: list[Result] = field(default_factory=list)  # Read only if it is ruled or disputed.

    @property
    def standing(self) -> list[Claim]:
        return standing(self.claims)

    @property
    def decision(self) -> Decision:
        stage = self.match.stage
        terms = Policy(
            seats=len(self.players),
            paired=stage.rules.paired,
            trust=stage.event.confirmation == "trust" or self._counted_on_trust,
            needs_scores=stage.event.required_check == Depth.SCORES and not self._scores_let_pass,
        )
        return decide(self.claims, self.ruling, terms)

    @property
    def status(self) -> Status:
        """As it will be once what has been added is saved."""
        is_unsaid = self.match.status in (Status.WAITING, Status.BYE)
        return Status(self.match.status) if is_unsaid else self.decision.status

    @property
    def is_void(self) -> bool:
        if self.ruling:
            return self.ruling.account is None
        return not (self.match.stage.rules.paired or any(claim.result for claim in self.standing))

    @property
    def has_desk_ruling(self) -> bool:
        return self.match.ruled and self.versions[-1].source in RULINGS

    def seat_of(self, player: Entry) -> int | None:
        return self.players.index(player) if player in self.players else None

    def own(self, player: Entry) -> list[Claim]:
        """This player's word, other than on paper."""
        return [c for c in self.standing if c.entry_id == player.pk and not c.on_paper]

    def may(self, player: Entry, *, has_played_on: bool = False) -> frozenset[Action]:
        """What this player can do about it now. Pages offer these, and services allow no more.

        Knowing that they have played a later match spares looking at the whole of a bracket.
        """
        seat, decision = self.seat_of(player), self.decision
        if seat is None or self.match.event.finished:
            return frozenset()
        actions = decision.may(seat)
        if Action.DISPUTE in actions and self.match.decided and self._is_built_on(has_played_on):
            return actions - {Action.DISPUTE}
        return actions

    def known_to(self, player: Entry) -> Known:
        seat, decision, claims = self.players.index(player), self.decision, self.standing

        def outcomes(own: bool, on_paper: Collection[bool]) -> list[Outcome]:
            told = [c for c in claims if (c.seat == seat) == own and c.on_paper in on_paper]
            return [claim.outcome.seen_from(seat) for claim in told if claim.result]

        account = decision.account
        unchanged = takewhile(lambda v: v.status == self.match.status, reversed(self.versions))
        dates = [version.created_at for version in unchanged]
        return Known(
            self.match.number,
            self.status,
            account.outcome.seen_from(seat) if isinstance(account, Checked) else None,
            ruled=self.ruling is not None,
            since=(max if self.match.decided else min)(dates, default=None),
            reported=next(iter(outcomes(True, [False])), None),
            written=next(iter(outcomes(True, [True])), None),
            theirs=tuple(outcomes(False, [False, True])),
            on_paper_alone=bool(claims) and all(claim.on_paper for claim in claims),
            version=self.match.version,
            at_dice_table=any(c.route == Result.Source.DICE_TABLE for c in self.own(player)),
        )

    @property
    def _counted_on_trust(self) -> bool:
        """Turning trust off does not take back the results that have counted under it."""
        if self.match.ruled or not self.match.decided:
            return False
        return len({claim.seat for claim in standing([c for c in self.claims if c.pk])}) == 1

    @property
    def _scores_let_pass(self) -> bool:
        """Nor does requiring scores take back a result that counted with two sets of them."""
        if self.match.ruled or not self.match.decided:
            return False
        saved = [claim for claim in self.claims if claim.pk]
        return decide(saved, None, Policy(paired=self.match.stage.rules.paired)).scores_differ

    def _is_built_on(self, has_played_on: bool) -> bool:
        """Whether a bracket has gone on from this result, so that only the desk can undo it."""
        stage = self.match.stage
        if not stage.rules.advances_winners:
            return False
        if has_played_on or stage.number < stage.event.stage.number:
            return True
        history = load_history(stage)
        in_doubt = [
            replace(each, status=Status.DISPUTED) if each.number == self.match.number else each
            for each in history.meetings
        ]
        undone = stage.paired_rules.repairs(replace(history, meetings=in_doubt)).fixtures
        played = {meeting.number for meeting in history.meetings if meeting.was_played}
        return any(fixture.number in played for fixture in undone)


@dataclass(eq=False)
class PairEvidence:
    """All the matches that two players have had in a stage, oldest first, void ones too."""

    pair: Pair
    matches: list[Evidence] = field(default_factory=list)

    @property
    def live(self) -> list[Evidence]:
        return [each for each in self.matches if not each.is_void]

    @property
    def lines(self) -> list[tuple[Claim, Evidence]]:
        """What their paper cards say, in the order that it was typed, and where that is filed."""
        found = [(c, each) for each in self.matches for c in each.standing if c.on_paper]
        return sorted(found, key=lambda each: (each[0].line and each[0].line.pk) or inf)

    def numbered(self, number: int) -> Evidence:
        return next(each for each in self.matches if each.match.number == number)

    def known_to(self, player: Entry) -> list[Known]:
        return [each.known_to(player) for each in self.matches]

    def may_also_be(self, evidence: Evidence) -> list[Evidence]:
        """For a match that rests on one line with no number: those that its card does not list."""
        claims = evidence.standing
        if evidence.ruling or len(claims) != 1 or not claims[0].line or claims[0].line.meeting:
            return []
        listed = [each for claim, each in self.lines if claim.entry_id == claims[0].entry_id]
        return [each for each in self.live if each not in listed]


def evidence_of(matches: Iterable[Match], *, dated: bool = False) -> list[Evidence]:
    """For matches that were read `with_players`. With `dated`, all their versions are read too."""
    found = {}
    for match in matches:
        ruling = Ruling(match.read_account()) if match.ruled else None
        found[match.pk] = Evidence(match, match.players, ruling=ruling)
    told = [key for key, each in found.items() if each.match.version]
    for keys in _in_batches(told):
        for claim in Claim.objects.filter(match_id__in=keys).select_related("line"):
            found[claim.match_id].claims.append(claim)
    eventful = [
        key
        for key in told
        if dated or found[key].match.ruled or found[key].match.status == Status.DISPUTED
    ]
    for keys in _in_batches(eventful):
        for version in Result.objects.filter(match_id__in=keys):
            evidence = found[version.match_id]
            evidence.versions.append(version)
            if evidence.ruling and version.record and version.version == evidence.match.version:
                evidence.ruling = Ruling(version.read_account(version.record))
    return list(found.values())


def evidence_between(stage: Stage, one: Entry, other: Entry) -> dict[Pair, PairEvidence]:
    """Starts from the two players, so a big event costs no more."""
    pair = pair_of(one.pk, other.pk)
    found = _by_pair(stage, shared_matches(one, other), dated=stage.rules.advances_winners)
    return found or {pair: PairEvidence(pair)}


def evidence_in(stage: Stage, pairs: Collection[Pair] | None = None) -> dict[Pair, PairEvidence]:
    """For these pairs, or for all that have met."""
    seats = Seat.objects.filter(match__stage=stage, entry__isnull=False).order_by("entry_id")
    if pairs is not None and len(players := {key for pair in pairs for key in pair}) < AT_ONCE:
        seats = seats.filter(entry_id__in=players)
    seated = defaultdict(list)
    for match_id, entry_id in seats.values_list("match_id", "entry_id"):
        seated[match_id].append(entry_id)
    wanted = [key for key, pair in seated.items() if pairs is None or tuple(pair) in pairs]
    return _by_pair(stage, sorted(wanted))


def lines_between(stage: Stage, one: Entry, other: Entry) -> QuerySet[CardLine]:
    pair = (one.pk, other.pk)
    return CardLine.objects.filter(card__stage=stage, card__entry__in=pair, opponent__in=pair)


def pairs_on_paper(stage: Stage) -> set[frozenset[int]]:
    lines = CardLine.objects.filter(card__stage=stage).order_by()
    return set(map(frozenset, lines.values_list("card__entry_id", "opponent_id")))


def pairs_with_claims(stage: Stage) -> set[frozenset[int]]:
    seats = Seat.objects.filter(match__stage=stage, match__claims__isnull=False).order_by()
    return set(map(frozenset, seats.values_list("entry_id", "match__claims__entry_id")))


def lookalikes(stage: Stage) -> list[tuple[Evidence, list[Evidence]]]:
    """Matches that one unnumbered line made, each with the matches that it may be a slip for."""
    if stage.rules.paired:
        return []
    lines = CardLine.objects.filter(card__stage=stage, meeting=None, match__ruled=False)
    if stage.event.confirmation != "trust":
        lines = lines.filter(match__status__in=UNSETTLED)
    alone = lines.filter(match__reported_by__isnull=False)
    pairs = {pair_of(*keys) for keys in alone.values_list("card__entry_id", "opponent_id")}
    return [
        (evidence, others)
        for pair in (evidence_in(stage, pairs).values() if pairs else ())
        for evidence in pair.matches
        if (others := pair.may_also_be(evidence))
    ]


def contradicted(stage: Stage) -> list[Evidence]:
    """Results that two players agreed on in a paired stage, and that a card then gave otherwise."""
    if not stage.rules.paired:
        return []
    counted = stage.matches.filter(ruled=False, status__in=DECIDED)
    lines = Claim.objects.filter(match__in=counted, route=Result.Source.PAPER)
    keys = lines.exclude(result=F("match__result")).values("match_id")
    found = evidence_of(with_players(counted.filter(pk__in=keys)))
    return [each for each in found if each.decision.contrary]


def _by_pair(stage: Stage, keys: Sequence[int], *, dated: bool = False) -> dict[Pair, PairEvidence]:
    matches = []
    for batch in _in_batches(keys):
        for match in with_players(Match.objects.filter(pk__in=batch)):
            if match.stage_id == stage.pk and len(match.players) == 2:
                match.event, match.stage = stage.event, stage
                matches.append(match)
    pairs: dict[Pair, PairEvidence] = {}
    for evidence in evidence_of(matches, dated=dated):
        pair = pair_of(*(seat.entry_id or 0 for seat in evidence.match.seats.all()))
        pairs.setdefault(pair, PairEvidence(pair)).matches.append(evidence)
    return pairs


def _in_batches(keys: Sequence[int]) -> Iterable[Sequence[int]]:
    return (keys[start : start + AT_ONCE] for start in range(0, len(keys), AT_ONCE))
