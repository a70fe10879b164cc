from collections.abc import Sequence

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from games.engine.attacks.base import AttackType, Found, Indexed, faces
from games.engine.attacks.skill_search import SkillSearch
from games.engine.attacks.sums import bits_of, shifted, subsets_reaching
from games.engine.dice import Die


class SkillAttack(AttackType):
    id = "skill"
    name = gettext_noop("Skill")
    rule = gettext_noop(
        "One or more of your dice capture one die, if their numbers add up to exactly its number."
    )
    innate = True
    takes_fire = True
    attacker_counts = range(1, 1000)

    def fits(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> bool:
        if _team_fault(attackers, targets[0]) or (fire and fire > _headroom(attackers)):
            return False
        return _can_total(attackers, targets[0].value - fire)

    def explain(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> str:
        if fault := _team_fault(attackers, targets[0]):
            return _(fault)
        if fire and fire > _headroom(attackers):
            return _("Fire cannot lift the attackers above their sizes.")
        message = (
            _("Dice showing %(faces)s, with %(fire)d from Fire, cannot add up to %(target)d.")
            if fire
            else _("Dice showing %(faces)s cannot add up to %(target)d for a Skill attack.")
        )
        return message % {"faces": faces(attackers), "fire": fire, "target": targets[0].value}

    def find(self, attackers: Indexed, targets: Indexed, lenders: Indexed) -> Found:
        ordinary = not lenders and all(die.skills.adds_plainly for die in attackers.values())
        for guarded in (False, True):
            aims = {i: d.value for i, d in targets.items() if d.skills.needs_a_gang == guarded}
            if not aims:
                continue
            if ordinary and not guarded:
                for team, total in subsets_reaching(attackers, bits_of(aims.values())):
                    yield from ((team, (aim,)) for aim, value in aims.items() if value == total)
            else:
                yield from SkillSearch(attackers, lenders, aims, gang_only=guarded).attacks()


def _team_fault(attackers: Sequence[Die], target: Die) -> str | None:
    if len(attackers) == 1:
        if attackers[0].skills.needs_company:
            return gettext_noop("That die cannot make a Skill attack alone.")
        if target.skills.needs_a_gang:
            return gettext_noop("It takes two or more dice to capture that die.")
    elif len([die for die in attackers if die.skills.sidelined]) > 1:
        return gettext_noop("Only one die at a time may join from the sideline.")
    return None


def _headroom(attackers: Sequence[Die]) -> int:
    return sum(die.size - die.value for die in attackers)


def _can_total(attackers: Sequence[Die], total: int) -> bool:
    # Totals are stored above an offset, because some dice can subtract.
    offset = 0
    for die in attackers:
        offset += die.value
    reachable = 1 << offset
    for die in attackers:
        if die.skills.adds_plainly:
            reachable <<= die.value
        else:
            reachable = shifted(reachable, die.skills.contributions(die))
    return total + offset >= 0 and bool(reachable >> (total + offset) & 1)
