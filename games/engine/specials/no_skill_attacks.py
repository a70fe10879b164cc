from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import SKILL
from games.engine.specials.base import Special


class NoSkillAttacks(Special):
    id = "NoSkillAttacks"
    fighters = ("The Flying Squirrel", "Largo")
    name = gettext_noop("No Skill attacks")
    rule = gettext_noop("This fighter cannot make a Skill attack, even with a single die.")
    bars = frozenset({SKILL})
