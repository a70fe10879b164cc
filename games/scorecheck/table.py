"""The verdict on a table's points."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from games.engine import Lineup
from games.engine.lineups import RESERVE
from games.engine.rules import agree_rules
from games.scorecheck.check import check_match
from games.scorecheck.closings import FOLLOWED_RULES
from games.scorecheck.lineups import Contender
from games.scorecheck.verdicts import (
    TOO_MANY_WAYS,
    ScoreCheck,
    Undecidable,
    followed_lineups,
    format_score,
)

Points = tuple[int, ...]  # Half points, in seat order.
TableRound = tuple[int | None, Points]  # Who won, if anyone, and the points, if they were noted.

_OTHER_RULES = gettext_noop("The scores were not checked, since the check does not know this game.")


def check_points(
    fighters: Sequence[Contender],
    rounds: Sequence[TableRound],
    *,
    variant: str,
    options: Iterable[str] = (),
) -> ScoreCheck:
    """Whether fighters who sit in this order can end these rounds on these points."""
    options = frozenset(options)
    if not {variant, *options} <= FOLLOWED_RULES:
        return Undecidable(_OTHER_RULES).verdict
    if variant == "duel" and not options:
        return _check_duel(fighters, rounds)
    choices = followed_lineups(fighters, variant)
    if isinstance(choices, Undecidable):
        return choices.verdict
    # Here, since most commands check no table and numpy is slow to load.
    from games.scorecheck.search import TableSearch

    search = TableSearch(agree_rules(variant, len(fighters), options))
    losers: set[int] = set()
    verdict = ScoreCheck(True, True)
    for index, (winner, points) in enumerate(rounds):
        if points:
            found = search.finds([_with_reserves_of(losers, c) for c in choices], index, points)
            if found is None:
                verdict = Undecidable(TOO_MANY_WAYS).verdict
            elif not found:
                return _refusal(fighters, points, index + 1)
        if winner is not None:
            losers |= set(range(len(fighters))) - {winner}
    return verdict


def _check_duel(fighters: Sequence[Contender], rounds: Sequence[TableRound]) -> ScoreCheck:
    scores = [(Fraction(p[0], 2), Fraction(p[1], 2)) if p else None for _winner, p in rounds]
    marks = "".join("T" if winner is None else "WL"[winner] for winner, _points in rounds)
    return check_match(fighters[0], fighters[1], scores, marks)


def _with_reserves_of(losers: set[int], lineups: Sequence[Lineup]) -> tuple[Lineup, ...]:
    """Only those who have lost a round can have brought a Reserve die in."""
    return tuple(
        each if seat in losers or not each.waiting(RESERVE) else each._replace(recipe=each.in_play)
        for seat, each in enumerate(lineups)
    )


def _refusal(fighters: Sequence[Contender], points: Points, number: int) -> ScoreCheck:
    cause = _(
        "%(fighters)s, seated in that order, cannot end this round on %(points)s, whichever dice "
        "are captured and whatever sizes are chosen. Count again, and check whose points are whose."
    ) % {
        "fighters": ", ".join(name for name, _recipe in fighters),
        "points": ", ".join(format_score(Fraction(halves, 2)) for halves in points),
    }
    return ScoreCheck(False, True, cause, round=number)
