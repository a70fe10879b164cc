from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import POWER
from games.engine.dice import Die
from games.engine.skills.base import Skill


class Konstant(Skill):
    code = "k"
    name = gettext_noop("Konstant")
    rule = gettext_noop(
        "Keeps its number and size when it would be rerolled. In a Skill attack it may add or "
        "subtract, but it cannot attack alone, and it makes no Power attack."
    )
    bars = frozenset({POWER})
    needs_company = True
    keeps_value = True

    def contributions(self, die: Die, so_far: Sequence[int]) -> Sequence[int]:
        return (*so_far, *(-amount for amount in so_far))
