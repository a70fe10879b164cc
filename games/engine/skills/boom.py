from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import BOOM
from games.engine.skills.base import Skill


class Boom(Skill):
    code = "b"
    name = gettext_noop("Boom")
    rule = gettext_noop(
        "May leave the round to make one opposing die reroll, even a Stealth die. Once spent, it "
        "scores for nobody."
    )
    grants = frozenset({BOOM})
