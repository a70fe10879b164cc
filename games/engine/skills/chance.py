from brawlboard.core.i18n import gettext_noop
from games.engine.skills.base import Skill


class Chance(Skill):
    code = "c"
    name = gettext_noop("Chance")
    rule = gettext_noop(
        "If you lose the initiative, you may reroll one Chance die. If that wins outright, your "
        "opponent may answer. If it does not, you go second and keep the new number."
    )
    rerolls_for_initiative = True
