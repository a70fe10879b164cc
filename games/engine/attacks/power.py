from collections.abc import Sequence

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from games.engine.attacks.base import AttackType, Found, Indexed
from games.engine.attacks.sums import fire_totals
from games.engine.dice import Die

ACE_POWER = 14


def _power(die: Die) -> int:
    return ACE_POWER if die.value == 1 and die.shape.wildcard else die.value


class PowerAttack(AttackType):
    id = "power"
    name = gettext_noop("Power")
    rule = gettext_noop("One of your dice captures one die that shows the same number or less.")
    innate = True
    takes_fire = True

    def fits(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> bool:
        power = _power(attackers[0]) + fire
        return power >= targets[0].value and (not fire or power <= attackers[0].size)

    def explain(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> str:
        power = _power(attackers[0]) + fire
        if power >= targets[0].value:
            return _("Fire cannot lift %(die)s above its size.") % {"die": attackers[0]}
        numbers = {"attacker": power, "target": targets[0].value}
        return _("A %(attacker)d cannot capture a %(target)d by Power.") % numbers

    def find(self, attackers: Indexed, targets: Indexed, lenders: Indexed) -> Found:
        # A die that lends makes no Power attack, so every lender is free to help.
        totals = fire_totals(lenders.values())
        for index, attacker in attackers.items():
            power = _power(attacker)
            if lenders:
                within_size = (2 << (attacker.size - power)) - 1
                power += (totals & within_size).bit_length() - 1
            for aim, target in targets.items():
                if power >= target.value:
                    yield (index,), (aim,)
