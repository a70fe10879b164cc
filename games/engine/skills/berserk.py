from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import BERSERK, SKILL
from games.engine.skills.base import Effect, Skill, Strike


class Berserk(Skill):
    code = "B"
    name = gettext_noop("Berserk")
    rule = gettext_noop(
        "Joins no Skill attack. It may instead capture any number of dice that add up to exactly "
        "its number, after which it loses Berserk and half its size, keeping the odd side."
    )
    grants = frozenset({BERSERK})
    bars = frozenset({SKILL})
    reshapes = True

    def as_attacker(self, strike: Strike, so_far: Effect) -> Effect:
        if strike.type is not BERSERK:
            return so_far
        die = so_far.dice[0].losing(self.code)
        if die.shape.wildcard:
            return so_far._replace(dice=(die,))
        return so_far._replace(dice=(die.shaped(die.shape.split()[0]),), reshaped=True)
