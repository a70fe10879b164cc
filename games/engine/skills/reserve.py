from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import EVERY_ATTACK
from games.engine.dice import Die
from games.engine.skills.base import Skill, Worth


class Reserve(Skill):
    code = "r"
    name = gettext_noop("Reserve")
    rule = gettext_noop(
        "Stays out of play at first. After each round that you lose, you may bring in one Reserve "
        "die for the rest of the game."
    )
    entrance = "after a loss"
    sidelined = True
    bars = EVERY_ATTACK
    immune_to = EVERY_ATTACK

    def worth(self, die: Die, so_far: Worth) -> Worth:
        return Worth(kept=0, captured=0)
