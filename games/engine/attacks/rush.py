from collections.abc import Sequence
from itertools import combinations

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from games.engine.attacks.base import Found, Indexed
from games.engine.attacks.speed import SpeedAttack
from games.engine.dice import Die


class RushAttack(SpeedAttack):
    id = "rush"
    name = gettext_noop("Rush")
    rule = gettext_noop(
        "One of your dice captures exactly two dice whose numbers add up to its own. At least one "
        "of the three must be a Rush die."
    )
    innate = True
    needs_invitation = True
    target_counts = range(2, 3)

    def fits(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> bool:
        return super().fits(attackers, targets, fire) and self._invited(*attackers, *targets)

    def explain(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> str:
        if self._invited(*attackers, *targets):
            return super().explain(attackers, targets, fire)
        return _("A Rush attack needs a Rush die as the attacker or as a target.")

    def find(self, attackers: Indexed, targets: Indexed, lenders: Indexed) -> Found:
        for index, attacker in attackers.items():
            for first, second in combinations(targets, 2):
                if self.fits((attacker,), (targets[first], targets[second]), 0):
                    yield (index,), (first, second)

    def _invited(self, *dice: Die) -> bool:
        return any(self in die.skills.invites for die in dice)
