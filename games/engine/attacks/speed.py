from collections.abc import Sequence

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from games.engine.attacks.base import AttackType, Found, Indexed, faces
from games.engine.attacks.sums import subsets_reaching
from games.engine.dice import Die


class SpeedAttack(AttackType):
    id = "speed"
    name = gettext_noop("Speed")
    rule = gettext_noop(
        "One of your dice captures any number of dice, if their numbers add up to exactly its own."
    )
    target_counts = range(1, 1000)

    def fits(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> bool:
        return attackers[0].value == sum(die.value for die in targets)

    def explain(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> str:
        numbers = {"faces": faces(targets), "attacker": attackers[0].value}
        return (
            _("Targets showing %(faces)s do not add up to the attacker's %(attacker)d.") % numbers
        )

    def find(self, attackers: Indexed, targets: Indexed, lenders: Indexed) -> Found:
        for index, attacker in attackers.items():
            for aims, _total in subsets_reaching(targets, 1 << attacker.value):
                yield (index,), aims


class BerserkAttack(SpeedAttack):
    """The sum is the same as for Speed. What it costs the attacker is the skill's business."""

    id = "berserk"
    name = gettext_noop("Berserk")
