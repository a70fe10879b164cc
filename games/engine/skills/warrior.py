from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import EVERY_ATTACK, SKILL
from games.engine.dice import Die
from games.engine.skills.base import Effect, Skill, Strike, Worth


class Warrior(Skill):
    code = "`"
    name = gettext_noop("Warrior")
    rule = gettext_noop(
        "Starts on the sideline, showing its highest number, where it scores nothing and cannot "
        "be attacked. You may bring in one Warrior at a time by adding it to a Skill attack with "
        "another die. From then on it is an ordinary die."
    )
    sidelined = True
    bars = EVERY_ATTACK - {SKILL}
    immune_to = EVERY_ATTACK
    needs_company = True
    shows_size = True

    def contributions(self, die: Die, so_far: Sequence[int]) -> Sequence[int]:
        return (die.value,)

    def as_attacker(self, strike: Strike, so_far: Effect) -> Effect:
        return so_far.losing(self.code)

    def worth(self, die: Die, so_far: Worth) -> Worth:
        return Worth(kept=0, captured=0)
