"""The verdict on a pair of scores, and the words that explain it."""

import heapq
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from fighters.recipes import SKILL_NAMES
from games.engine import Illegal
from games.engine.skills.focus import Focus
from games.scorecheck.fates import fates_of, fates_with_no_attack
from games.scorecheck.lineups import Contender, possible_lineups, skill_codes
from games.scorecheck.plan import plan_side
from games.scorecheck.reach import Frame, Pair, Reach, find_reach

Scores = tuple[Fraction, Fraction]

SUGGESTIONS = 3
# Bytes shifted for one pair of fighters. It bounds the time that a home-made recipe can take.
WORK_LIMIT = 400_000_000
# The skills whose every outcome `fates` and `sizes` allow for. Any other leaves scores unchecked:
# Doppelganger, Morphing and Radioactive, whose sizes come from the course of play, and any new one.
FOLLOWED_SKILLS = frozenset("+r`BbcFfIJkMHnopqG#swzdg^tvh!?&")

_NO_RECIPE = gettext_noop("The scores were not checked, since a fighter's dice are not known.")
_NOT_FOLLOWED = gettext_noop(
    "The scores were not checked, since the check cannot tell what %(skill)s dice will do."
)
_TOO_MANY_WAYS = gettext_noop("The scores were not checked: these dice can fall too many ways.")


@dataclass(frozen=True, slots=True)
class ScoreCheck:
    possible: bool  # False only when real play cannot reach the scores.
    checked: bool  # False when the scores are accepted on trust.
    reason: str = ""  # A full explanation of a refusal, or of why nothing was checked.
    nearest: tuple[Scores, ...] = ()


@dataclass(frozen=True, slots=True)
class _Undecidable:
    """Holds its reason untranslated, since it is cached for readers of every language."""

    reason: str
    skill: str = ""


def check_scores(first: Contender, second: Contender, scores: Scores) -> ScoreCheck:
    """Whether two fighters, each a name and a recipe, can end a round on these scores."""
    halves = Fraction(scores[0]) * 2, Fraction(scores[1]) * 2
    pair = round(halves[0]), round(halves[1])
    reaches = _reaches(first, second)
    if any(half.denominator > 1 for half in halves):
        cause = _("Scores are whole numbers or end in .5.")
        return _refusal(cause, pair, () if isinstance(reaches, _Undecidable) else reaches)
    if isinstance(reaches, _Undecidable):
        return ScoreCheck(True, False, _(reaches.reason) % {"skill": reaches.skill})
    if any(pair in reach for reach in reaches):
        return ScoreCheck(True, True)
    cause = _(
        "%(first)s and %(second)s cannot end a round on %(scores)s, "
        "whichever dice are captured and whatever sizes are chosen."
    ) % {"first": first[0], "second": second[0], "scores": _format_pair(pair)}
    return _refusal(cause, pair, reaches)


def format_score(score: Fraction | float) -> str:
    """A whole or half score as it is written on a card: 31.5, 42 or -0.5."""
    whole, half = divmod(abs(round(score * 2)), 2)
    return f"{'-' if score < 0 else ''}{whole}{'.5' if half else ''}"


@lru_cache(maxsize=512)
def _reaches(first: Contender, second: Contender) -> tuple[Reach, ...] | _Undecidable:
    try:
        lineups = possible_lineups(first, second)
    except Illegal:
        return _Undecidable(_NO_RECIPE)
    plans = []
    for one, two in lineups:
        skills = skill_codes(one) | skill_codes(two)
        if unknown := skills - FOLLOWED_SKILLS:
            return _Undecidable(_NOT_FOLLOWED, SKILL_NAMES[min(unknown)])
        # Dizzy Focus dice can force a pass on the very first turn, whatever their faces.
        for finder in [fates_of, fates_with_no_attack] if Focus.code in skills else [fates_of]:
            sides = plan_side(one, two, finder), plan_side(two, one, finder)
            plans.append((Frame.around(*sides), *sides))
    work = sum(frame.size_in_bytes * (one.steps() + two.steps()) for frame, one, two in plans)
    if work > WORK_LIMIT:
        return _Undecidable(_TOO_MANY_WAYS)
    return tuple(find_reach(*plan) for plan in plans)


def _refusal(cause: str, pair: Pair, reaches: tuple[Reach, ...]) -> ScoreCheck:
    def remoteness(other: Pair) -> tuple[bool, int, Pair]:
        # Players know who won better than they know the points.
        gap = (other[0] - pair[0]) ** 2 + (other[1] - pair[1]) ** 2
        return _leader(other) != _leader(pair), gap, other

    candidates = {near for reach in reaches for near in reach.around(pair[1])}
    nearest = heapq.nsmallest(SUGGESTIONS, candidates, key=remoteness)
    if nearest:
        listed = ", ".join(map(_format_pair, nearest))
        cause += " " + _("The nearest possible scores are %(scores)s.") % {"scores": listed}
    return ScoreCheck(False, True, cause, tuple(map(_as_scores, nearest)))


def _leader(pair: Pair) -> int:
    return (pair[0] > pair[1]) - (pair[0] < pair[1])


def _as_scores(pair: Pair) -> Scores:
    return Fraction(pair[0], 2), Fraction(pair[1], 2)


def _format_pair(pair: Pair) -> str:
    return ":".join(map(format_score, _as_scores(pair)))
