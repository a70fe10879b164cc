from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import RUSH
from games.engine.skills.base import Skill


class Rush(Skill):
    code = "#"
    name = gettext_noop("Rush")
    rule = gettext_noop(
        "May capture exactly two dice that add up to its number. In return, any opposing die may "
        "capture it in the same way, as one of a pair."
    )
    invites = frozenset({RUSH})
