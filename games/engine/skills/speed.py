from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import SPEED
from games.engine.skills.base import Skill


class Speed(Skill):
    code = "z"
    name = gettext_noop("Speed")
    rule = gettext_noop(
        "May also make a Speed attack, capturing any number of dice that add up to exactly its "
        "number."
    )
    grants = frozenset({SPEED})
