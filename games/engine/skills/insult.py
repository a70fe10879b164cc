from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import SKILL
from games.engine.skills.base import Skill


class Insult(Skill):
    code = "I"
    name = gettext_noop("Insult")
    rule = gettext_noop("Cannot be the target of a Skill attack.")
    immune_to = frozenset({SKILL})
