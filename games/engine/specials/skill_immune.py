from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import SKILL
from games.engine.specials.base import Special


class SkillImmune(Special):
    id = "SkillImmune"
    fighters = ("The Japanese Beetle",)
    name = gettext_noop("Immune to Skill attacks")
    rule = gettext_noop("No Skill attack can capture any of this fighter's dice.")
    immune_to = frozenset({SKILL})
