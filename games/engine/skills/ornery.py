from brawlboard.core.i18n import gettext_noop
from games.engine.skills.base import Skill


class Ornery(Skill):
    code = "o"
    name = gettext_noop("Ornery")
    rule = gettext_noop(
        "Is rerolled after each attack that you make, even one that it took no part in. A pass "
        "leaves it alone."
    )
    rerolls_when_idle = True
