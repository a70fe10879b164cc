from brawlboard.core.i18n import gettext_noop
from games.engine.dice import Die
from games.engine.skills.base import Effect, Skill, Strike


class Rage(Skill):
    code = "G"
    name = gettext_noop("Rage")
    rule = gettext_noop(
        "When it is captured, you roll a replacement that is the same but for Rage. It loses Rage "
        "by attacking, and it does not count towards the initiative."
    )
    skips_initiative = True

    def as_attacker(self, strike: Strike, so_far: Effect) -> Effect:
        return so_far.losing(self.code)

    def replacement(self, captured: Die) -> Die | None:
        return captured.losing(self.code)
