from brawlboard.core.i18n import gettext_noop
from games.engine.dice import Die
from games.engine.skills.base import Skill


class TimeAndSpace(Skill):
    code = "^"
    name = gettext_noop("TimeAndSpace")
    rule = gettext_noop("If it attacks and then rolls an odd number, you take another turn.")

    def earns_turn(self, rolled: Die) -> bool:
        return rolled.value % 2 == 1 and not rolled.skills.keeps_value
