from brawlboard.core.i18n import gettext_noop
from games.engine.skills.base import Skill


class Slow(Skill):
    code = "w"
    name = gettext_noop("Slow")
    rule = gettext_noop("Does not count towards the initiative.")
    skips_initiative = True
