"""The bots, by the name that `simulate --player` takes. To add one, give it a line below."""

from collections.abc import Sequence

from brawlboard.core.errors import NotFound, Refused
from brawlboard.core.i18n import gettext as _
from games.bots.base import Bot
from games.bots.greedy_bot import GreedyBot
from games.bots.random_bot import RandomBot
from games.bots.strong.levels import LEVELS

BOTS: dict[str, Bot] = {
    bot.id: bot
    for bot in (
        RandomBot(),
        GreedyBot(),
        *LEVELS.values(),
    )
}
DEFAULT_BOT = GreedyBot.id


def find_bot(name: str) -> Bot:
    if name not in BOTS:
        message = _("“%(name)s” is not a player. Choose from: %(known)s.")
        raise NotFound(message % {"name": name, "known": ", ".join(BOTS)})
    return BOTS[name]


def seat_bots(names: Sequence[str] | None, seats: int) -> list[Bot]:
    """One bot for each seat. A single name fills every seat, and none means the default."""
    names = names or [DEFAULT_BOT]
    if len(names) not in (1, seats):
        message = _("Name one player for each of the %(seats)d fighters, not %(named)d.")
        raise Refused(message % {"seats": seats, "named": len(names)})
    return [find_bot(name) for name in names] * (seats if len(names) == 1 else 1)
