"""The one way in for a result: lock, which match, check, store, decide, follow on, log.

    with record(event, by=player) as ledger:
        evidence = ledger.match(12)
        ledger.claim(evidence, player, PHONE, ClaimKind.OBJECTION)

The caller says only what was claimed or ruled. What that makes of the match, and of the matches
after it, is worked out here when the block ends.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import count

from django.utils import timezone
from django.utils.translation import gettext as _

from brawlboard.core.errors import NotFound
from tournaments.checks.agreement import Account, ClaimKind, Decision, Ruling
from tournaments.formats.history import DECIDED, UNFINISHED, UNSETTLED, Status
from tournaments.models import CardLine, Claim, Entry, Event, Match, Result, Seat, Stage
from tournaments.models.matches import account_fields
from tournaments.results.evidence import (
    Evidence,
    Pair,
    PairEvidence,
    evidence_between,
    evidence_in,
    evidence_of,
    lines_between,
    pair_of,
)
from tournaments.results.knock_on import watching_cuts, watching_leavers
from tournaments.results.picks import note_repeats, reveal_if_played, shown_picks
from tournaments.results.services.checking import Checker
from tournaments.results.services.follow_on import Cascade, keep_up, withdraw_claims
from tournaments.results.services.versions import (
    add_version,
    append_rows,
    insert_like,
    next_match_number,
    save_rows,
)
from tournaments.results.sorting import Refiling, moves_for
from tournaments.shared.journal import Actor, changing, write_log
from tournaments.shared.queries.matches import find_match

PHONE, PAPER = Result.Source.PHONE, Result.Source.PAPER


@contextmanager
def record(event: Event, *, by: Actor, cascade: Cascade = False) -> Iterator["Ledger"]:
    with changing(event) as event:
        ledger = Ledger(event, by)
        yield ledger
        ledger.save()
        ledger.follow_on(cascade)


@dataclass
class Change:
    """Why a match is to be decided again."""

    source: str = PAPER
    is_ruling: bool = False  # One was made or withdrawn.
    is_correction: bool = False  # Of a match that was no longer open.
    note: str = ""
    is_sorted: bool = False


class Ledger:
    """Takes any number of claims and rulings in memory, and saves them in a few queries."""

    def __init__(self, event: Event, by: Actor) -> None:
        self.event, self.by = event, by
        self._checkers: dict[int, Checker] = {}
        self._pairs: dict[tuple[int, Pair], PairEvidence] = {}
        self._changes: dict[Evidence, Change] = {}
        self._behind: dict[int, Stage] = {}
        self._logs: list[tuple[str, Match | Claim | None, Entry | None, dict]] = []
        self._drafts = count()

    def checker(self, stage: Stage | None = None) -> Checker:
        stage = stage or self.event.stage
        if stage.pk not in self._checkers:
            self._checkers[stage.pk] = Checker(stage)
        return self._checkers[stage.pk]

    def entries(self, *entries: Entry) -> list[Entry]:
        """As they stand now, under the lock."""
        found = self.event.entries.in_bulk([entry.pk for entry in entries])
        for entry in entries:
            if entry.pk not in found:
                raise NotFound(_("%s has been removed from the event.") % entry)
        return [found[entry.pk] for entry in entries]

    def match(self, number: int) -> Evidence:
        [evidence] = self.matches([find_match(self.event, number)])
        stage, players = evidence.match.stage, list(filter(None, evidence.players))
        if not stage.rules.paired and lines_between(stage, *players).exists():
            return self.pair(players[0], players[1], stage).numbered(number)
        return evidence

    def matches(self, matches: Collection[Match]) -> list[Evidence]:
        """For matches that were read `with_players`, under the lock."""
        for match in matches:
            if match.stage_id == self.event.stage.pk:
                match.stage = self.event.stage
        return evidence_of(matches)

    def pair(self, one: Entry, other: Entry, stage: Stage | None = None) -> PairEvidence:
        stage = stage or self.event.stage
        key = (stage.pk, pair_of(one.pk, other.pk))
        if key not in self._pairs:
            [self._pairs[key]] = evidence_between(stage, one, other).values()
        return self._pairs[key]

    def pair_in_play(self, one: Entry, other: Entry) -> PairEvidence:
        """In a bracket, winners move on when a row needs them to, and so about once a round."""
        pair = self.pair(one, other)
        if self._behind and not any(each.status in UNFINISHED for each in pair.matches):
            self.follow_on()
        return self.pair(one, other)

    def read_ahead(self, pairs: Collection[Pair]) -> None:
        """For a file, whose every row would otherwise cost queries of its own."""
        found, stage = evidence_in(self.event.stage, pairs), self.event.stage
        self._pairs |= {(stage.pk, pair): found.get(pair) or PairEvidence(pair) for pair in pairs}

    def new_match(
        self, player: Entry, opponent: Entry, pair: PairEvidence | None, *, set_apart: bool = False
    ) -> Evidence:
        """It is saved only if it still has a claim or a ruling at the end.

        One that is `set_apart` is none of the meetings that the cards have told of so far, unless
        it is the player's side of a dispute.
        """
        number = self._next_number + next(self._drafts)
        match = Match(event=self.event, stage=self.event.stage, number=number, set_apart=set_apart)
        evidence = Evidence(match, (player, opponent))
        for claim, filed in pair.lines if pair and set_apart else ():
            contested = claim.entry_id == player.pk and filed.status == Status.DISPUTED
            if claim.line and not (contested or claim.line.older_than):
                claim.line.older_than = number
                claim.line.save(update_fields=["older_than"])
        if pair:
            pair.matches.append(evidence)
        return evidence

    def claim(
        self,
        evidence: Evidence,
        player: Entry,
        route: str,
        kind: ClaimKind = ClaimKind.REPORT,
        account: Account | None = None,
        *,
        played_at: datetime | None = None,
        named: bool = False,
        line: CardLine | None = None,
    ) -> Claim:
        """`account` is as the first seat saw it."""
        match = evidence.match
        if match.pk and match.status == Status.OPEN and route != Result.Source.DICE_TABLE:
            self.checker(match.stage).games.check_none_binds(evidence.players, match)
        claim = Claim(entry_id=player.pk, route=str(route), kind=kind.value, named=named)
        claim.played_at, claim.line = played_at, line
        self._file(claim, evidence, account)
        self._changes[evidence].source = route
        return claim

    def withdraw(self, evidence: Evidence, claim: Claim) -> None:
        if not claim.pk:
            evidence.claims.remove(claim)
        if any((c.seat, c.route) == (claim.seat, claim.route) for c in evidence.standing):
            withdrawal = Claim(
                entry_id=claim.entry_id, route=claim.route, kind=ClaimKind.WITHDRAWAL
            )
            self._file(withdrawal, evidence, None, source=claim.route)

    def move(self, moves: Sequence[Refiling], *, named: bool = False) -> None:
        """A claim is never edited, so it is withdrawn from one match and made again in another."""
        for claim, was, _home in moves:  # All leave first, since two may be changing places.
            self.withdraw(was, claim)
        for claim, was, home in moves:
            account = claim.account and claim.account.seen_from(was.players[0] != home.players[0])
            claim = copy(claim) if claim.pk else claim
            claim.pk, claim.named = None, named
            self._file(claim, home, account, source=claim.route)

    def start_afresh(self, evidence: Evidence) -> None:
        """For a match that is to be played again, so that nothing said of it so far counts."""
        evidence.claims += withdraw_claims(self.event.matches.filter(pk=evidence.match.pk))

    def rule(
        self,
        evidence: Evidence,
        ruling: Ruling | None,
        source: str = Result.Source.DESK,
        *,
        note: str = "",
    ) -> None:
        """None withdraws the ruling that stands."""
        evidence.ruling = ruling
        was_over = evidence.match.status != Status.OPEN
        self._changes[evidence] = Change(source, is_ruling=True, is_correction=was_over, note=note)

    def decide_again(self, evidence: Evidence) -> None:
        """After a change to a setting that its status depends on."""
        self._changes[evidence] = Change(Result.Source.RULES, is_sorted=True)

    def sort(self, pair: PairEvidence) -> None:
        """Works out afresh which of their matches each claim of two players in a free-for-all
        is about. Saving does so too, so call this only to see the outcome first."""
        changed = [self._changes[each] for each in pair.matches if each in self._changes]
        if all(change.is_sorted for change in changed) or pair.matches[0].match.stage.rules.paired:
            return
        self.move(moves_for(pair, lambda one, other: self.new_match(one, other, pair)))
        for evidence in pair.matches:
            if evidence in self._changes:
                self._changes[evidence].is_sorted = True

    def log(
        self,
        message: str,
        about: Match | Claim | None = None,
        entry: Entry | None = None,
        **details: object,
    ) -> None:
        """Written when it is saved, by which time a claim has its match and that its number."""
        self._logs.append((message, about, entry, details))

    def save(self) -> None:
        """Decides every match that has been spoken of. A long file may save as it goes."""
        for pair in self._pairs.values():
            self.sort(pair)
        changed = [each for each in self._changes if each.match.pk or each.ruling or each.claims]
        new = sorted((e for e in changed if not e.match.pk), key=lambda each: each.match.number)
        for number, evidence in enumerate(new, self._next_number if new else 0):
            evidence.match.number = number
        versions = [version for each in changed if (version := self._decide(each))]
        of_leavers = [e for e in changed if any(each and not each.active for each in e.players)]
        with (
            watching_cuts(self.event, (each.match.stage for each in changed)),
            watching_leavers(each.match.stage for each in of_leavers),
        ):
            save_rows(Match, [each.match for each in changed])
        _save_seats(changed, set(new))
        append_rows(Result, versions)
        _save_claims(changed)
        for evidence in changed:
            if self._changes[evidence].is_correction:
                note_repeats(evidence.match)
        for message, about, entry, details in self._logs:
            match = about.match if isinstance(about, Claim) else about
            write_log(self.event, message, by=self.by, entry=entry, match=match, **details)
        self._pairs, self._changes, self._logs, self._drafts = {}, {}, [], count()
        vars(self).pop("_next_number", None)

    def follow_on(self, cascade: Cascade = False) -> None:
        """Opens, reopens or voids whichever matches the saved results call for."""
        stages, self._behind = self._behind, {}
        for stage in stages.values():
            keep_up(stage, by=self.by, cascade=cascade)
        self._pairs = {}

    @cached_property
    def _next_number(self) -> int:
        return next_match_number(self.event)

    def _file(
        self, claim: Claim, evidence: Evidence, account: Account | None, source: str = PAPER
    ) -> None:
        claim.match, claim.version = evidence.match, evidence.match.version
        claim.seat = [each and each.pk for each in evidence.players].index(claim.entry_id)
        claim.record = account.record if account and claim.kind == ClaimKind.REPORT else None
        claim.note, claim.account = account.note[:200] if account else "", account
        for name, value in account_fields(account).items():
            setattr(claim, name, value)
        evidence.claims.append(claim)
        self._changes.setdefault(evidence, Change(source)).is_sorted = False

    def _decide(self, evidence: Evidence) -> Result | None:
        """Its next version, if there is news. A late claim or a card that repeats it is none."""
        match, change, decision = evidence.match, self._changes[evidence], evidence.decision
        if evidence.ruling and not change.is_ruling:
            return None
        if not evidence.ruling:
            if decision.account is None:
                for objection in evidence.standing:
                    self.withdraw(evidence, objection)
                match.set_apart = False
            times = [claim.played_at for claim in evidence.standing if claim.played_at]
            match.played_at, match.reported_by = min(times, default=None), _reporter(evidence)
            if change.source == PAPER and not change.is_ruling and _says(match, decision):
                return None
        match.played_at = (match.played_at or timezone.now()) if decision.account else None
        is_first = match.status in UNFINISHED and decision.account is not None
        if match.stage.rules.advances_winners or (match.stage.rules.paired and not is_first):
            self._behind[match.stage_id] = match.stage
        reveal_if_played(match, decision.status)
        return add_version(
            match,
            decision.status,
            decision.account,
            ruled=evidence.ruling is not None,
            source=change.source,
            by=self.by,
            note=change.note,
            picks=shown_picks(match),
        )


def _says(match: Match, decision: Decision) -> bool:
    """A match that waits for the desk gets a version all the same, as its page has changed."""
    fields = account_fields(decision.account) | {"status": decision.status}
    return match.status not in UNSETTLED and all(getattr(match, k) == fields[k] for k in fields)


def _reporter(evidence: Evidence) -> Entry | None:
    """Who told of it first. Nobody, if it came from both cards or from the dice table."""
    decision, claims = evidence.decision, evidence.standing
    by_phone = any(claim.route == PHONE for claim in claims)
    from_all = decision.status in DECIDED and len({claim.seat for claim in claims}) > 1
    if decision.reporter is None or (from_all and not by_phone):
        return None
    return evidence.players[decision.reporter]


def _save_seats(changed: Sequence[Evidence], new: Collection[Evidence]) -> None:
    """A duel's seat repeats its player's own report, as they saw it."""
    added, altered = [], []
    for evidence in changed:
        told = [c for c in evidence.standing if c.result and not (c.on_paper or c.details)]
        said = {claim.seat: str(claim.outcome.seen_from(claim.seat)) for claim in told}
        if evidence in new:
            seated = enumerate(filter(None, evidence.players))
            added += [(evidence.match.pk, n, entry.pk, said.get(n, "")) for n, entry in seated]
            continue
        for seat in evidence.match.seats.all():
            if seat.claim != said.get(seat.position, ""):
                seat.claim = said.get(seat.position, "")
                altered.append(seat)
    insert_like(Seat(), ["match", "position", "entry", "claim"], added)
    save_rows(Seat, altered)


def _save_claims(changed: Sequence[Evidence]) -> None:
    """With them the lines that they came from, which keep the order in which they were typed."""
    claims = [claim for evidence in changed for claim in evidence.claims if not claim.pk]
    lines = []
    for claim in sorted(claims, key=lambda claim: claim.created_at):
        if claim.line:
            claim.line.match = claim.match
            lines.append(claim.line)
    save_rows(CardLine, lines)
    append_rows(Claim, claims)
