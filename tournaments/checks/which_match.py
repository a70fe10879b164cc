"""Which of two players' matches a result is about, when it names none.

Every outcome here is as the player who is named first saw it. Paper lines are not placed one at a
time, and have a rule of their own in `reconciliation`.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from tournaments.formats.history import DECIDED, UNSETTLED, Status
from tournaments.formats.outcome import Outcome

LATELY = timedelta(minutes=30)


@dataclass(frozen=True, slots=True)
class Known:
    """One of the pair's matches. They are given oldest first."""

    number: int
    status: Status
    result: Outcome | None = None
    ruled: bool = False
    since: datetime | None = None  # When it came by its ruling, or else by its status.
    reported: Outcome | None = None  # What this player has said, other than on paper.
    written: Outcome | None = None  # The line on this player's card.
    theirs: tuple[Outcome, ...] = ()  # What the opponent has said, by any route.
    on_paper_alone: bool = False
    version: int = 0
    at_dice_table: bool = False  # Whether `reported` came from there, and not from their hand.

    def changed_lately(self, time: datetime) -> bool:
        return self.since is not None and self.since >= time - LATELY


@dataclass(frozen=True, slots=True)
class Guess:
    """`match` is None for a new meeting. A page first asks about any `doubts`, likeliest first."""

    match: Known | None
    doubts: tuple[Known, ...] = ()


def match_for_report(
    matches: Sequence[Known],
    outcome: Outcome,
    *,
    now: datetime,
    played_at: datetime,
    seen_up_to: int | None = None,
    unreported: Collection[int] = (),
) -> Guess:
    """`seen_up_to` is the last match that the player's card showed, if it may have missed some.

    `unreported` are those that it showed with no report of theirs.
    """
    live = [match for match in matches if match.status != Status.VOID]
    to_play = [match for match in live if match.status == Status.OPEN]
    unanswered = [m for m in live if not (m.ruled or m.reported) and (m.theirs or m.written)]
    disputed = [m for m in live if m.status == Status.DISPUTED and m.changed_lately(now)]
    mirrored = [m for m in unanswered if _fits(outcome, *m.theirs, m.written)]
    contested = [m for m in unanswered if not (m.written or (to_play and m.status in DECIDED))]
    ruled = [
        match
        for match in live
        if match.ruled and not match.reported
        if (
            _fits(outcome, match.written)
            if match.written
            else _fits(outcome, match.result) and match.changed_lately(played_at)
        )
    ]
    in_order = [
        *sorted(disputed, key=lambda match: (not _fits(outcome, *match.theirs), -match.number)),
        *sorted(mirrored, key=lambda match: bool(match.written)),
        *sorted(contested, key=lambda match: match.status in DECIDED),
        *ruled,
        *to_play,
    ]
    meant = next(iter(in_order), None)
    if meant in mirrored and not meant.written and meant.status != Status.DISPUTED:
        return Guess(meant)

    def is_in_doubt(match: Known) -> bool:
        if match is meant or match.status == Status.DISPUTED:
            return True
        # Whoever sees their own report on the card, and sends one, played again.
        if match.reported:
            is_unseen = seen_up_to is not None and (
                match.number > seen_up_to or match.number in unreported
            )
            return (is_unseen or match.at_dice_table) and _may_repeat(match, outcome)
        return not match.ruled or _may_repeat(match, outcome) or _may_put_right(match, outcome)

    doubts = [match for match in live if match.status != Status.OPEN and is_in_doubt(match)]
    return Guess(meant, _likeliest_first(doubts, outcome, meant))


def match_for_ruling(matches: Sequence[Known], outcome: Outcome, *, now: datetime) -> Guess:
    """The desk's result settles a match that waits for it, or one that the cards give alike."""
    live = [match for match in matches if match.status != Status.VOID]
    to_play = [match for match in live if match.status == Status.OPEN]
    unsettled = [match for match in live if match.status in UNSETTLED]
    in_order = [
        *(m for m in unsettled if any(_fits(outcome, said) for said in _accounts(m))),
        *to_play,
        *(m for m in live if m.on_paper_alone and not m.ruled and _fits(outcome, m.result)),
        *(m for m in unsettled if m.status == Status.DISPUTED or not m.on_paper_alone),
    ]
    meant = next(iter(in_order), None)
    doubts = [
        match
        for match in live
        if match.status != Status.OPEN
        # A copy of a grand final must not settle the reset, even one that has a slip in it.
        if _may_repeat(match, outcome)
        or (match.changed_lately(now) and (to_play or _may_put_right(match, outcome)))
    ]
    return Guess(meant, _likeliest_first(doubts, outcome, meant))


def repeated_by(matches: Sequence[Known], outcome: Outcome) -> list[Known]:
    """The earlier matches that a report of the pair's open one may be a late copy of."""
    return [m for m in reversed(matches) if m.status in DECIDED and _may_repeat(m, outcome)]


def match_for_line(matches: Sequence[Known], outcome: Outcome) -> Known:
    """For a line with no number, where the format made the matches. There is at least one."""
    unlisted = [match for match in matches if not match.written]
    in_order = [
        *(match for match in unlisted if _fits(outcome, match.result)),
        *(match for match in unlisted if match.status not in DECIDED),
        *unlisted,
        matches[-1],
    ]
    return in_order[0]


def _accounts(match: Known) -> list[Outcome]:
    return [said for said in (match.reported, match.written, *match.theirs) if said]


def _fits(outcome: Outcome, *others: Outcome | None) -> bool:
    given = [other for other in others if other]
    return bool(given) and all(map(outcome.agrees_with, given))


def _may_repeat(match: Known, outcome: Outcome) -> bool:
    """People forget the order of the rounds, but hardly the count."""
    counts = {said.count for said in (match.result, *_accounts(match)) if said}
    return match.status in UNSETTLED or outcome.count in counts


def _may_put_right(match: Known, outcome: Outcome) -> bool:
    """A ruling has had no second pair of eyes, and may have gone in backwards."""
    backwards = outcome.mirrored().count
    return match.ruled and match.result is not None and match.result.count == backwards


def _likeliest_first(
    doubts: Sequence[Known], outcome: Outcome, meant: Known | None
) -> tuple[Known, ...]:
    def distance(match: Known) -> tuple[bool, bool, int]:
        return match is not meant, not _fits(outcome, match.result), -match.number

    return tuple(sorted(doubts, key=distance))
