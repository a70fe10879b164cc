from brawlboard.core.i18n import gettext_noop
from games.engine.dice import Die
from games.engine.skills.base import Skill
from games.engine.skills.ladder import LADDER, each_half


class Mighty(Skill):
    code = "H"
    name = gettext_noop("Mighty")
    rule = gettext_noop(
        "Grows before each reroll, to the next size up out of 1, 2, 4, 6, 8, 10, 12, 16, 20 and 30."
    )

    def step(self, die: Die) -> Die:
        return each_half(die, lambda size: min((r for r in LADDER if r > size), default=size))
