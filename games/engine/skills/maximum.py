from brawlboard.core.i18n import gettext_noop
from games.engine.skills.base import Skill


class Maximum(Skill):
    code = "M"
    name = gettext_noop("Maximum")
    rule = gettext_noop("Always rolls its highest number.")
    shows_size = True
