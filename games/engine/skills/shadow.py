from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import POWER, SHADOW
from games.engine.skills.base import Skill


class Shadow(Skill):
    code = "s"
    name = gettext_noop("Shadow")
    rule = gettext_noop(
        "Makes Shadow attacks instead of Power attacks: it captures a die that shows at least its "
        "number and at most its size."
    )
    grants = frozenset({SHADOW})
    bars = frozenset({POWER})
