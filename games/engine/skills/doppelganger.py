from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import POWER
from games.engine.skills.base import Effect, Skill, Strike


class Doppelganger(Skill):
    code = "D"
    name = gettext_noop("Doppelganger")
    rule = gettext_noop(
        "When it captures by Power, it becomes a copy of the captured die, skills and all, for "
        "the rest of the round."
    )
    reshapes = True
    transforms = True

    def as_attacker(self, strike: Strike, so_far: Effect) -> Effect:
        if strike.type is not POWER:
            return so_far
        copy = so_far.targets[0]._replace(dizzy=False)
        return so_far._replace(dice=(copy,), reshaped=True, picks_size=False)
