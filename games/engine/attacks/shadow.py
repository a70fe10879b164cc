from collections.abc import Sequence

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from games.engine.attacks.base import AttackType
from games.engine.dice import Die


class ShadowAttack(AttackType):
    id = "shadow"
    name = gettext_noop("Shadow")
    rule = gettext_noop(
        "One of your dice captures one die that shows the same number or more, but no more than "
        "your die's size."
    )

    def fits(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> bool:
        return attackers[0].value <= targets[0].value <= attackers[0].size

    def explain(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> str:
        return _(
            "This Shadow attack reaches from %(low)d to %(high)d, which misses %(target)d."
        ) % {
            "low": attackers[0].value,
            "high": attackers[0].size,
            "target": targets[0].value,
        }
