from brawlboard.core.i18n import gettext_noop
from games.engine.skills.base import Skill


class Turbo(Skill):
    code = "!"
    name = gettext_noop("Turbo")
    rule = gettext_noop(
        "Each time it attacks, you choose the size at which it is rerolled, from its swing range "
        "or its two options. It returns to its usual size for the next round."
    )
    picks_size = True
