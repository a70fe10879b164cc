from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from games.engine.attacks.base import AttackType, Clash, Reroll
from games.engine.dice import Die


class BoomAttack(AttackType):
    id = "boom"
    name = gettext_noop("Boom")
    rule = gettext_noop(
        "Give up one of your dice to reroll one target. Nothing is captured, and your die scores "
        "for nobody."
    )
    rolls_first = True

    def fits(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> bool:
        return True

    def clash(
        self, attacker: Die, target: Die, reroll_attacker: Reroll, reroll_target: Reroll
    ) -> Clash:
        return Clash((), (reroll_target(target),), captures=False)
