from brawlboard.core.i18n import gettext_noop
from games.engine.dice import Die
from games.engine.skills.base import Skill
from games.engine.skills.ladder import LADDER, each_half


class Weak(Skill):
    code = "h"
    name = gettext_noop("Weak")
    rule = gettext_noop(
        "Shrinks before each reroll, to the next size down out of 30, 20, 16, 12, 10, 8, 6, 4, 2 "
        "and 1."
    )

    def step(self, die: Die) -> Die:
        return each_half(die, lambda size: max((r for r in LADDER if r < size), default=size))
