from collections.abc import Sequence

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from games.engine.attacks.base import AttackType, Clash, Found, Indexed, Reroll
from games.engine.dice import Die


class TripAttack(AttackType):
    id = "trip"
    name = gettext_noop("Trip")
    rule = gettext_noop(
        "Reroll one of your dice and one target. You capture the target if your die now shows at "
        "least as much. You may not try a Trip that has no chance."
    )
    rolls_first = True
    picks_size_first = True

    def fits(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> bool:
        return _best(attackers[0]) >= _need(targets[0])

    def explain(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> str:
        numbers = {"best": _best(attackers[0]), "need": _need(targets[0])}
        return _("This Trip has no chance: it can roll %(best)d and needs %(need)d.") % numbers

    def find(self, attackers: Indexed, targets: Indexed, lenders: Indexed) -> Found:
        largest = {index: _at_largest_pick(die) for index, die in attackers.items()}
        return super().find(largest, targets, lenders)

    def clash(
        self, attacker: Die, target: Die, reroll_attacker: Reroll, reroll_target: Reroll
    ) -> Clash:
        attacker, target = reroll_attacker(attacker), reroll_target(target)
        return Clash((attacker,), (target,), captures=attacker.value >= target.value)


def _at_largest_pick(die: Die) -> Die:
    picks = die.skills.next_sizes(die)
    return die.picked(max(picks)) if picks else die


def _best(die: Die) -> int:
    return die.value if die.skills.keeps_value else _size_after_reroll(die, end=-1)


def _need(die: Die) -> int:
    return max(
        die.floor,
        die.value if die.skills.keeps_value else 0,
        _size_after_reroll(die, end=0) if die.skills.shows_size else 0,
    )


def _size_after_reroll(die: Die, *, end: int) -> int:
    """The size after a reroll, with a random size taken from one end of its span."""
    if die.skills.size_spans and (span := die.skills.size_spans[0](die)):
        die = die.picked(span[end])
    for step in die.skills.steps:
        die = step(die)
    return die.size
