"""Programs that play the wargame."""

from brawlboard.core.errors import NotFound
from brawlboard.core.i18n import gettext as _
from games.bots.wargame.base import General
from games.bots.wargame.greedy_general import GreedyGeneral
from games.bots.wargame.random_general import RandomGeneral

GENERALS: dict[str, General] = {each.id: each for each in (GreedyGeneral(), RandomGeneral())}


def find_general(name: str) -> General:
    if name not in GENERALS:
        message = _("“%(name).40s” is not a player of the wargame. Choose from: %(known)s.")
        raise NotFound(message % {"name": name, "known": ", ".join(GENERALS)})
    return GENERALS[name]
