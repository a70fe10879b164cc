from brawlboard.core.i18n import gettext_noop
from games.engine.skills.base import Effect, Skill, Strike


class Morphing(Skill):
    code = "m"
    name = gettext_noop("Morphing")
    rule = gettext_noop(
        "When it captures a single die, it takes that die's kind and size, and keeps its own "
        "skills."
    )
    reshapes = True

    def as_attacker(self, strike: Strike, so_far: Effect) -> Effect:
        if not strike.captures or len(so_far.targets) != 1:
            return so_far
        morphed = so_far.dice[0].shaped(so_far.targets[0].shape)
        return so_far._replace(dice=(morphed,), reshaped=True, picks_size=False, draws_size=False)
