from brawlboard.core.i18n import gettext_noop
from games.engine.dice import Die
from games.engine.skills.base import Effect, Skill, Strike, Worth


class Null(Skill):
    code = "n"
    name = gettext_noop("Null")
    rule = gettext_noop(
        "Is worth nothing to either player, and neither is any die that it captures."
    )

    def as_attacker(self, strike: Strike, so_far: Effect) -> Effect:
        return so_far.marking_captures(strike, self.code)

    def worth(self, die: Die, so_far: Worth) -> Worth:
        return Worth(kept=0, captured=0)
