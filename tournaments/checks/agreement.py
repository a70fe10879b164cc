"""When a result counts: one rule for every format, and for every way of reporting.

`decide` gives a match's status, its result and what each player may do, from what has been said
about it. Every account here is as the first seat saw it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import combinations
from typing import Protocol

from tournaments.checks.multiplayer import CheckedTable
from tournaments.checks.submission import Checked
from tournaments.formats.history import DECIDED, UNSETTLED, Status

Account = Checked | CheckedTable
"""One telling of a match: a duel's or a table's."""

DICE_TABLE = "dice-table"


class ClaimKind(StrEnum):
    REPORT = "report"
    CONFIRMATION = "confirmation"  # A copy of the account that was on the screen.
    OBJECTION = "objection"
    WITHDRAWAL = "withdrawal"


class Action(StrEnum):
    CONFIRM = "confirm"
    DISPUTE = "dispute"
    CHANGE = "change"
    WITHDRAW = "withdraw"


class Said(Protocol):
    """What the rule needs to know of a claim."""

    @property
    def seat(self) -> int: ...
    @property
    def route(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def on_paper(self) -> bool: ...
    @property
    def account(self) -> Account | None: ...


@dataclass(frozen=True, slots=True)
class Ruling:
    """The desk's word, or that of the format's own rules. Without an account it voids."""

    account: Account | None


@dataclass(frozen=True, slots=True)
class Policy:
    seats: int = 2
    paired: bool = False
    trust: bool = False
    needs_scores: bool = False


@dataclass(frozen=True, slots=True)
class Decision:
    status: Status
    account: Account | None = None  # While it is disputed, the first one given.
    reporter: int | None = None  # The seat that gave the first account.
    scores_differ: bool = False
    only_order_differs: bool = False
    contrary: Sequence[Said] = ()  # Claims that the result goes against, and that change nothing.
    actions: dict[int, frozenset[Action]] = field(default_factory=dict)

    def may(self, seat: int) -> frozenset[Action]:
        return self.actions.get(seat, frozenset())


def standing(claims: Sequence[Said]) -> list:
    """Of claims given oldest first, those that no later one by the same player and route replaced.

    A changed claim keeps its place in the order, so the first to report stays the first.
    """
    latest: dict[tuple[int, str], Said] = {}
    for claim in claims:
        if claim.kind == ClaimKind.WITHDRAWAL:
            latest.pop((claim.seat, claim.route), None)
        else:
            latest[claim.seat, claim.route] = claim
    return list(latest.values())


def decide(claims: Sequence[Said], ruling: Ruling | None, terms: Policy) -> Decision:
    """`claims` are all that the match has had, oldest first."""
    current = standing(claims)
    if ruling:
        against = [c for c in current if c.account and not _fits(c.account, ruling.account)]
        status = _counted(ruling.account) if ruling.account else Status.VOID
        return Decision(status, ruling.account, contrary=against)

    conceded = _conceded(claims, current)
    held = [claim for claim in current if claim not in conceded]
    too_late = _too_late(held) if terms.paired else []
    heard = [claim for claim in held if claim not in too_late]
    told = _first_told([claim for claim in heard if claim.account], terms)
    accounts = [claim.account for claim in told if claim.account]
    if not accounts:  # An objection lapses with the report that it was to.
        return Decision(Status.OPEN if terms.paired else Status.VOID)

    agreed = len(told) == len(heard) and _all_agree(accounts)
    scores_differ = agreed and any(_scores_differ(*two) for two in combinations(accounts, 2))
    if not agreed or (scores_differ and terms.needs_scores):
        status, account = Status.DISPUTED, accounts[0]
    else:
        account = max(accounts, key=lambda each: each.fullness)
        # A game that one seat alone vouches for may have been played by one person.
        trusted = terms.trust and any(claim.route != DICE_TABLE for claim in told)
        counts = trusted or len({claim.seat for claim in told}) > 1
        status = _counted(account) if counts else Status.PENDING
    only_order = not agreed and len(told) == len(heard) and _same_count(accounts)
    return Decision(
        status,
        account,
        reporter=told[0].seat,
        scores_differ=scores_differ,
        only_order_differs=only_order,
        contrary=too_late,
        actions={seat: _actions(seat, status, account, heard) for seat in range(terms.seats)},
    )


def _first_told(claims: Sequence[Said], terms: Policy) -> list[Said]:
    """A player's own word goes before their card. In a free-for-all it goes before any card,
    since lines come and go from a match as more is known."""
    seats = [claim.seat for claim in claims]
    return sorted(claims, key=lambda c: (seats.index(c.seat) if terms.paired else 0, c.on_paper))


def _actions(seat: int, status: Status, shown: Account, heard: Sequence[Said]) -> frozenset[Action]:
    own = [claim for claim in heard if claim.seat == seat]
    accounts = [claim.account for claim in own if claim.account]
    spoke = any(not claim.on_paper for claim in own)
    vouches = any(_fits(each, shown) and not _scores_differ(each, shown) for each in accounts)
    # A player who is at odds with their own card alone has nobody to agree with.
    others_vouch = any(c.seat != seat and c.account and _fits(c.account, shown) for c in heard)
    at_odds = not vouches or not _all_agree([*accounts, shown]) or len(accounts) < len(own)
    may = set()
    if status in UNSETTLED:
        may |= {Action.CONFIRM} if at_odds and others_vouch else set()
        may |= {Action.CHANGE} if spoke or status == Status.DISPUTED else set()
        may |= {Action.WITHDRAW} if spoke else set()
    elif not own and len({claim.seat for claim in heard}) == 1:
        may |= {Action.CONFIRM}  # It counts on trust.
    if not own or (status in DECIDED and all(_leaves_out(each, shown) for each in accounts)):
        may |= {Action.DISPUTE}
    return frozenset(may)


def _conceded(claims: Sequence[Said], current: Sequence[Said]) -> list[Said]:
    """A player who confirms gives up whatever they had said otherwise, on their card too."""
    return [
        earlier
        for confirmation in current
        if confirmation.kind == ClaimKind.CONFIRMATION
        for earlier in claims[: claims.index(confirmation)]
        if earlier in current and earlier.seat == confirmation.seat and earlier.account
        if not _fits(earlier.account, confirmation.account)
        or _scores_differ(earlier.account, confirmation.account)
    ]


def _too_late(current: Sequence[Said]) -> list[Said]:
    """Others may have played on from what two players agreed, so no paper line upsets that."""
    spoken = [claim.account for claim in current if not claim.on_paper]
    accounts = [account for account in spoken if account]
    if not spoken or len(accounts) < len(spoken):
        return []
    against = [
        claim
        for claim in current
        if claim.on_paper and claim.account
        if not _all_agree([*accounts, claim.account])
    ]
    agreeing = {claim.seat for claim in current if claim not in against}
    return against if len(agreeing) > 1 and _all_agree(accounts) else []


def _counted(account: Account) -> Status:
    is_forfeit = isinstance(account, Checked) and account.outcome.is_forfeit
    return Status.FORFEIT if is_forfeit else Status.CONFIRMED


def _all_agree(accounts: Sequence[Account]) -> bool:
    return all(_fits(one, other) for one, other in combinations(accounts, 2))


def _fits(one: Account, other: Account | None) -> bool:
    return other is not None and one.agrees_with(other)


def _scores_differ(one: Account, other: Account | None) -> bool:
    """A table's points are part of its result, so there a difference is a disagreement."""
    return isinstance(one, Checked) and isinstance(other, Checked) and one.scores_differ(other)


def _leaves_out(own: Account, shown: Account) -> bool:
    """Whether somebody else added points to a table, which count in the standings."""
    if isinstance(own, CheckedTable) and isinstance(shown, CheckedTable):
        return own.report.detail < shown.report.detail
    return False


def _same_count(accounts: Sequence[Account]) -> bool:
    counts = {each.outcome.count if isinstance(each, Checked) else None for each in accounts}
    return len(counts) == 1 and None not in counts
