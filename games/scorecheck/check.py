"""The verdict on a duel's scores, and the words that explain it."""

import heapq
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import islice

from brawlboard.core.i18n import gettext as _
from games.scorecheck.carry import Course
from games.scorecheck.lineups import Contender, possible_lineups
from games.scorecheck.plan import fate_finders, plan_side
from games.scorecheck.reach import Frame, Pair, Reach, find_reach
from games.scorecheck.verdicts import (
    TOO_MANY_WAYS,
    ScoreCheck,
    Scores,
    Undecidable,
    followed_lineups,
    format_score,
)

SUGGESTIONS = 3
CANDIDATES = 60  # The near scores that are tried against the rounds before, to find those.
# Bytes shifted for one pair of fighters. It bounds the time that a home-made recipe can take.
WORK_LIMIT = 400_000_000


def check_scores(first: Contender, second: Contender, scores: Scores) -> ScoreCheck:
    """Whether two fighters, each a name and a recipe, can end some round on these scores."""
    return _check_round(first, second, scores, lambda pair: True)


def check_match(
    first: Contender, second: Contender, rounds: Sequence[Scores | None], marks: str = ""
) -> ScoreCheck:
    """Whether they can end a match's rounds on these scores, in this order.

    A round that was not noted is None. `marks`, such as "WLW", say who won those, if that is known.
    """
    verdict = ScoreCheck(True, True)
    courses = []
    if not isinstance(_reaches(first, second), Undecidable):
        courses = [Course.opening(*each) for each in possible_lineups(first, second)]
    for number, scores in enumerate(rounds, 1):
        mark = marks[number - 1 : number]
        if scores:
            pair = _as_pair(scores)
            ended = _ending_on(courses, pair)
            follows = partial(_follows, courses, pair, ended)
            verdict = _check_round(first, second, scores, follows, is_opening=number == 1)
            if not verdict.possible:
                return replace(verdict, round=number)
            courses, mark = ended, "TWL"[_leader(pair)]
        courses = [course.after(mark) for course in courses]
    return verdict


def _ending_on(courses: list[Course], pair: Pair) -> list[Course]:
    return [ended for course in courses if (ended := course.ending_on(pair))]


def _follows(courses: list[Course], typed: Pair, ended: list[Course], pair: Pair) -> bool:
    return bool(ended if pair == typed else _ending_on(courses, pair))


def _check_round(
    first: Contender,
    second: Contender,
    scores: Scores,
    follows: Callable[[Pair], bool],
    *,
    is_opening: bool = False,
) -> ScoreCheck:
    """`follows` says whether the rounds before allow a pair."""
    pair, reaches = _as_pair(scores), _reaches(first, second)
    if _as_scores(pair) != tuple(scores):
        cause = _("Scores are whole numbers or end in .5.")
        return _refusal(cause, pair, () if isinstance(reaches, Undecidable) else reaches, follows)
    if isinstance(reaches, Undecidable):
        return reaches.verdict
    if not any(pair in reach for reach in reaches):
        cause = _(
            "%(first)s and %(second)s cannot end a round on %(scores)s, "
            "whichever dice are captured and whatever sizes are chosen."
        )
    elif follows(pair):
        return ScoreCheck(True, True)
    elif is_opening:
        cause = _(
            "%(first)s and %(second)s cannot end the first round on %(scores)s, "
            "since no Reserve die is in play yet."
        )
    else:
        cause = _(
            "%(first)s and %(second)s cannot end this round on %(scores)s after the rounds before "
            "it, since only a round's loser may change sizes or add a Reserve die. "
            "The slip may be in an earlier round, or in their order."
        )
    details = {"first": first[0], "second": second[0], "scores": _format_pair(pair)}
    return _refusal(cause % details, pair, reaches, follows)


@lru_cache(maxsize=512)
def _reaches(first: Contender, second: Contender) -> tuple[Reach, ...] | Undecidable:
    choices = followed_lineups([first, second])
    if isinstance(choices, Undecidable):
        return choices
    plans = []
    for one, two in choices:
        for find in fate_finders([one, two]):
            sides = plan_side(one, two, find), plan_side(two, one, find)
            plans.append((Frame.around(*sides), *sides))
    work = sum(frame.size_in_bytes * (one.steps() + two.steps()) for frame, one, two in plans)
    if work > WORK_LIMIT:
        return Undecidable(TOO_MANY_WAYS)
    return tuple(find_reach(*plan) for plan in plans)


def _refusal(
    cause: str, pair: Pair, reaches: tuple[Reach, ...], follows: Callable[[Pair], bool]
) -> ScoreCheck:
    def remoteness(other: Pair) -> tuple[bool, int, Pair]:
        # Players know who won better than they know the points.
        gap = (other[0] - pair[0]) ** 2 + (other[1] - pair[1]) ** 2
        return _leader(other) != _leader(pair), gap, other

    candidates = {near for reach in reaches for near in reach.around(pair[1])}
    ranked = heapq.nsmallest(CANDIDATES, candidates, key=remoteness)
    nearest = list(islice(filter(follows, ranked), SUGGESTIONS))
    if nearest:
        listed = ", ".join(map(_format_pair, nearest))
        cause += " " + _("The nearest possible scores are %(scores)s.") % {"scores": listed}
    return ScoreCheck(False, True, cause, tuple(map(_as_scores, nearest)))


def _leader(pair: Pair) -> int:
    return (pair[0] > pair[1]) - (pair[0] < pair[1])


def _as_pair(scores: Scores) -> Pair:
    return round(Fraction(scores[0]) * 2), round(Fraction(scores[1]) * 2)


def _as_scores(pair: Pair) -> Scores:
    return Fraction(pair[0], 2), Fraction(pair[1], 2)


def _format_pair(pair: Pair) -> str:
    return ":".join(map(format_score, _as_scores(pair)))
