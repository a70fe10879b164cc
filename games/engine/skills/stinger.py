from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from games.engine.dice import Die
from games.engine.skills.base import Skill


class Stinger(Skill):
    code = "g"
    name = gettext_noop("Stinger")
    rule = gettext_noop(
        "In a Skill attack it may count for any number from its lowest face up to the one that it "
        "shows. It does not count towards the initiative."
    )
    skips_initiative = True

    def contributions(self, die: Die, so_far: Sequence[int]) -> Sequence[int]:
        return range(die.floor, die.value + 1)
