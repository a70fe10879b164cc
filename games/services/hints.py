"""Asks the strongest bot what it would do. Casual games only."""

from django.utils.translation import gettext as _

from brawlboard.core import throttle
from brawlboard.core.errors import Conflict, NotAllowed
from brawlboard.core.limits import HINTS_A_MINUTE
from games.bots.strong.sparring import Hint, hint
from games.engine import Match
from games.services.storage import OpenGame


def ask_for_hint(*, opened: OpenGame[Match], token: str, seat: int) -> Hint:
    """A good decision for a seat that this link holds. The game is not changed."""
    if seat not in opened.held_by(token):
        raise NotAllowed(_("Nobody may ask for a hint for another seat."))
    if not opened.game.casual:
        raise NotAllowed(_("There are no hints in an event's matches."))
    if opened.game.draft or seat not in opened.awaiting:
        raise Conflict(_("There is nothing for you to decide just now."))
    throttle.hit(f"hint:{opened.game.code}", limit=HINTS_A_MINUTE, seconds=60)
    return hint(opened.state, seat)
