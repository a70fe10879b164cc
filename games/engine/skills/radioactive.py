from brawlboard.core.i18n import gettext_noop
from games.engine.skills.base import Effect, Skill, Strike
from games.engine.skills.jolt import Jolt
from games.engine.skills.mad import Mad
from games.engine.skills.mood import Mood
from games.engine.skills.time_and_space import TimeAndSpace
from games.engine.skills.turbo import Turbo

LOST_IN_DECAY = (Turbo.code, Mood.code, Mad.code, Jolt.code, TimeAndSpace.code)


class Radioactive(Skill):
    code = "%"
    name = gettext_noop("Radioactive")
    rule = gettext_noop(
        "When one die attacks one die and either is Radioactive, the attacker splits into two "
        "dice of half its size. They lose Radioactive, Turbo, Mood, Mad, Jolt and TimeAndSpace. A "
        "target that survives stops being Radioactive."
    )
    reshapes = True
    transforms = True

    def as_attacker(self, strike: Strike, so_far: Effect) -> Effect:
        if not (strike.alone and len(so_far.targets) == 1 and so_far.dice):
            return so_far
        die = so_far.dice[0].losing(self.code, *LOST_IN_DECAY)
        if not strike.captures:
            so_far = so_far._replace(targets=(so_far.targets[0].losing(self.code),))
        if die.shape.wildcard:
            return so_far._replace(dice=(die,))
        return so_far._replace(dice=tuple(map(die.shaped, die.shape.split())), reshaped=True)

    def as_target(self, strike: Strike, so_far: Effect) -> Effect:
        if self.code in strike.attacker.skills.codes:
            return so_far  # The attacker has split already, and splits only once.
        return self.as_attacker(strike, so_far)
