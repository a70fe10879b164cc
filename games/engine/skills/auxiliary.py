from brawlboard.core.i18n import gettext_noop
from games.engine.skills.base import Skill


class Auxiliary(Skill):
    code = "+"
    name = gettext_noop("Auxiliary")
    rule = gettext_noop(
        "Before a duel, each player says in secret whether to use an Auxiliary die. A player who "
        "has none is offered a copy of the other's. If both say yes, the dice play for the whole "
        "game. Otherwise neither does."
    )
    entrance = "by agreement"
