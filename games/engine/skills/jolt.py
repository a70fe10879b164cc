from brawlboard.core.i18n import gettext_noop
from games.engine.skills.base import Effect, Skill, Strike


class Jolt(Skill):
    code = "J"
    name = gettext_noop("Jolt")
    rule = gettext_noop(
        "The first time it attacks, it loses Jolt and you take another turn. Whoever captures a "
        "die that still has Jolt takes another turn too."
    )

    def as_attacker(self, strike: Strike, so_far: Effect) -> Effect:
        return so_far.losing(self.code)._replace(extra_turn=True)

    def as_target(self, strike: Strike, so_far: Effect) -> Effect:
        return so_far._replace(extra_turn=True) if strike.captures else so_far
