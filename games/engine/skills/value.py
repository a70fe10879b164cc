from brawlboard.core.i18n import gettext_noop
from games.engine.dice import Die
from games.engine.skills.base import Effect, Skill, Strike, Worth


class Value(Skill):
    code = "v"
    name = gettext_noop("Value")
    rule = gettext_noop(
        "Scores by the number that it shows instead of by its size, and so does every die that it "
        "captures."
    )
    scores_by_face = True

    def as_attacker(self, strike: Strike, so_far: Effect) -> Effect:
        return so_far.marking_captures(strike, self.code)

    def worth(self, die: Die, so_far: Worth) -> Worth:
        return Worth(kept=die.value, captured=2 * die.value)
