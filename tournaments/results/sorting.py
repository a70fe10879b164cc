"""Puts a free-for-all pair's claims to the rule for paper, and says which of them must move."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tournaments.checks.agreement import standing
from tournaments.checks.reconciliation import SIDES, Line, Meeting, Recorded, reconcile
from tournaments.checks.submission import Checked
from tournaments.formats.history import Status
from tournaments.formats.outcome import Outcome
from tournaments.models import Claim, Entry
from tournaments.results.evidence import Evidence, PairEvidence

Filing = tuple[Claim, Evidence]


class Refiling(NamedTuple):
    claim: Claim
    was: Evidence
    home: Evidence


def moves_for(pair: PairEvidence, new_match: Callable[[Entry, Entry], Evidence]) -> list[Refiling]:
    lines = {_line(pair, claim, evidence): (claim, evidence) for claim, evidence in pair.lines}
    if not lines:
        return []
    recorded = [each for evidence in pair.matches if (each := _recorded(pair, evidence))]
    filings = {
        meeting: _spoken(pair, meeting)
        + [filing for line, filing in lines.items() if line in meeting.lines.values()]
        for meeting in reconcile(recorded, list(lines))
    }
    homes = _homes(pair, filings)
    for meeting, filed in filings.items():
        if meeting not in homes:
            claim, was = filed[0]
            first, second = filter(None, reversed(was.players) if claim.seat else was.players)
            homes[meeting] = new_match(first, second)
            homes[meeting].match.stage = was.match.stage
    return [
        Refiling(claim, was, homes[meeting])
        for meeting, filed in filings.items()
        for claim, was in filed
        if was is not homes[meeting]
    ]


def _side(pair: PairEvidence, claim: Claim) -> int:
    return pair.pair.index(claim.entry_id)


def _turned(pair: PairEvidence, evidence: Evidence, outcome: Outcome) -> Outcome:
    """From the first seat's view to side 0's."""
    first = evidence.players[0]
    return outcome.seen_from(first is not None and first.pk != pair.pair[0])


def _line(pair: PairEvidence, claim: Claim, evidence: Evidence) -> Line:
    number = evidence.match.number
    return Line(
        _side(pair, claim),
        _turned(pair, evidence, claim.outcome),
        claim.line.meeting if claim.line else None,
        claim.line.older_than if claim.line else None,
        kept_in=number if _is_answered(claim, evidence) else None,
        filed_in=number if evidence.match.pk else None,
    )


def _came_first(claim: Claim, evidence: Evidence) -> bool:
    """Before the ruling, which may be unsaved."""
    return claim.version < evidence.match.version or not evidence.match.ruled


def _is_answered(claim: Claim, evidence: Evidence) -> bool:
    """Whether a person saw this claim in this match and said otherwise. It then stays there."""
    if claim.named and claim.on_paper:
        return True
    if ruling := evidence.ruling:
        is_upheld = ruling.account and ruling.account.agrees_with(claim.account)
        return _came_first(claim, evidence) and not is_upheld
    later = evidence.claims[evidence.claims.index(claim) + 1 :]
    return any(
        not (each.account and each.account.agrees_with(claim.account))
        for each in later
        if each.named and each in evidence.standing
    )


def _is_an_answer(claim: Claim, claims: Sequence[Claim]) -> bool:
    """Whether its player chose this match for it, with the opponent's account there."""
    return claim.named and any(each.seat != claim.seat for each in claims)


def _recorded(pair: PairEvidence, evidence: Evidence) -> Recorded | None:
    """None for a match that rests on nothing but lines that are free to go."""
    match, claims = evidence.match, evidence.standing
    if ruling := evidence.ruling:
        account = ruling.account
        ruled = _turned(pair, evidence, account.outcome) if isinstance(account, Checked) else None
        # What had left the match before the ruling was not overruled by it.
        heard = standing([each for each in evidence.claims if _came_first(each, evidence)])
        spoken = [each for each in claims if not each.on_paper]
        rulings = [each for each in evidence.versions if each.ruled]
        earlier = [each.outcome for each in (*rulings, *heard, *spoken) if each.result]
        overruled = tuple(_turned(pair, evidence, each) for each in earlier)
        return Recorded(match.number, (ruled, ruled), True, overruled, sources=(evidence, evidence))
    answered = [claim for claim in claims if _is_answered(claim, evidence)]
    said: list[Outcome | None] = [None, None]
    for claim in (*answered, *(claim for claim in claims if not claim.on_paper)):
        if claim.result:
            said[_side(pair, claim)] = _turned(pair, evidence, claim.outcome)
    if not any(said):
        return None
    return Recorded(
        match.number,
        (said[0], said[1]),
        set_apart=match.set_apart,
        answered=bool(answered) or any(_is_an_answer(claim, claims) for claim in claims),
        sources=(evidence, evidence),
    )


def _spoken(pair: PairEvidence, meeting: Meeting) -> list[Filing]:
    """The accounts in this meeting that are not on paper."""
    return [
        (claim, source)
        for side in SIDES
        if meeting.recorded and meeting.recorded.said[side]
        if isinstance(source := meeting.recorded.sources[side], Evidence)
        for claim in source.standing
        if _side(pair, claim) == side and not claim.on_paper
    ]


def _homes(pair: PairEvidence, filings: dict[Meeting, list[Filing]]) -> dict[Meeting, Evidence]:
    """As far as can be, matches keep the numbers that people know them by."""
    homes: dict[Meeting, Evidence] = {}

    def settle(choices: Callable[[Meeting], Sequence[Evidence]]) -> None:
        for meeting in filings:
            free = [each for each in choices(meeting) if each not in homes.values()]
            if free and meeting not in homes:
                homes[meeting] = free[0]

    def own(meeting: Meeting) -> list[Evidence]:
        number = meeting.recorded and meeting.recorded.number
        found = [pair.numbered(number)] if number else []
        return [each for each in found if each.match.pk or each.ruling or each.match.set_apart]

    spare = [each for each in pair.matches if each.match.pk and not each.ruling]
    spare.sort(key=lambda each: each.match.status == Status.VOID)
    settle(own)
    settle(lambda meeting: [was for _claim, was in filings[meeting] if was in spare])
    settle(lambda meeting: spare if meeting.lines else [])
    settle(lambda meeting: [was for _claim, was in filings[meeting] if not was.ruling])
    return homes
