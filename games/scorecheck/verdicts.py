"""What a check answers, and the fighters on whom it gives no answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from fighters.recipes import SKILL_NAMES
from games.engine import Illegal, Lineup
from games.scorecheck.lineups import Contender, possible_lineups, skill_codes

Scores = tuple[Fraction, Fraction]

# The skills whose every outcome `fates` and `sizes` allow for. Any other leaves scores unchecked:
# Doppelganger, Morphing and Radioactive, whose sizes come from the course of play, and any new one.
FOLLOWED_SKILLS = frozenset("+r`BbcFfIJkMHnopqG#swzdg^tvh!?&")

_NO_RECIPE = gettext_noop("The scores were not checked, since a fighter's dice are not known.")
_NOT_FOLLOWED = gettext_noop(
    "The scores were not checked, since the check cannot tell what %(skill)s dice will do."
)
TOO_MANY_WAYS = gettext_noop("The scores were not checked: these dice can fall too many ways.")


@dataclass(frozen=True, slots=True)
class ScoreCheck:
    possible: bool  # False only when real play cannot reach the scores.
    checked: bool  # False when the scores are accepted on trust.
    reason: str = ""  # A full explanation of a refusal, or of why nothing was checked.
    nearest: tuple[Scores, ...] = ()
    round: int = 0  # Of a match's rounds, the one refused, counted from 1.


@dataclass(frozen=True, slots=True)
class Undecidable:
    """Holds its reason untranslated, since it is cached for readers of every language."""

    reason: str
    skill: str = ""

    @property
    def verdict(self) -> ScoreCheck:
        return ScoreCheck(True, False, _(self.reason) % {"skill": self.skill})


def followed_lineups(
    fighters: Sequence[Contender], variant: str = "duel"
) -> list[tuple[Lineup, ...]] | Undecidable:
    try:
        choices = possible_lineups(*fighters, variant=variant)
    except Illegal:
        return Undecidable(_NO_RECIPE)
    skills = frozenset().union(*(skill_codes(each) for lineups in choices for each in lineups))
    if unknown := skills - FOLLOWED_SKILLS:
        return Undecidable(_NOT_FOLLOWED, SKILL_NAMES[min(unknown)])
    return choices


def format_score(score: Fraction | float) -> str:
    """A whole or half score as it is written on a card: 31.5, 42 or -0.5."""
    whole, half = divmod(abs(round(score * 2)), 2)
    return f"{'-' if score < 0 else ''}{whole}{'.5' if half else ''}"
