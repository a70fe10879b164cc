from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import BOOM, EVERY_ATTACK, SKILL
from games.engine.skills.base import Skill


class Stealth(Skill):
    code = "d"
    name = gettext_noop("Stealth")
    rule = gettext_noop(
        "Captures only in a Skill attack by two or more dice, and can be captured in no other way."
    )
    bars = EVERY_ATTACK - {SKILL}
    immune_to = EVERY_ATTACK - {SKILL, BOOM}
    needs_company = True
    needs_a_gang = True
