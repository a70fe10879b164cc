from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import TRIP
from games.engine.skills.base import Skill


class Trip(Skill):
    code = "t"
    name = gettext_noop("Trip")
    rule = gettext_noop(
        "May also make a Trip attack: reroll it and one target, and capture the target if the "
        "Trip die shows at least as much. It does not count towards the initiative."
    )
    grants = frozenset({TRIP})
    skips_initiative = True
