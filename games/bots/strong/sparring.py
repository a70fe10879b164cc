"""Decisions and hints for pages. The thinking is done in another process."""

import random
from dataclasses import replace
from typing import NamedTuple

from games.bots.registry import find_bot
from games.bots.strong.instinct import INSTINCT
from games.bots.strong.levels import LEVELS, SteadyBot, StrongBot
from games.bots.strong.search import chances_after
from games.bots.strong.thinker import thinker
from games.engine import Match, Phase, read_move
from games.engine.reading import Json

__all__ = ["LEVELS", "Hint", "decide", "hint"]

HINT_SEED = 0  # Asking twice gives the same advice.


class Hint(NamedTuple):
    decision: Json
    chance: float | None = None  # Of winning the round after that move.


def decide(match: Match, seat: int, level: str, seed: int | None = None) -> Json:
    """A legal decision. When no thinking is to be had in time, it is made by rule of thumb."""
    bot = find_bot(level)
    if not isinstance(bot, SteadyBot) or match.phase is Phase.ROLL:
        return bot.decide(match, seat, random.Random(seed))
    decision = thinker.ask(_decide, _without_secrets(match), seat, level, seed)
    return decision or INSTINCT.decide(match, seat, random.Random(seed))


def hint(match: Match, seat: int) -> Hint:
    """What the strong bot would do in this seat."""
    advice = thinker.ask(_hint, _without_secrets(match), seat)
    return advice or Hint(INSTINCT.decide(match, seat, random.Random(HINT_SEED)))


def _without_secrets(match: Match) -> Match:
    return replace(match, sealed=(), steps=())


def _decide(match: Match, seat: int, level: str, seed: int | None) -> Json:
    return find_bot(level).decide(match, seat, random.Random(seed))


def _hint(match: Match, seat: int) -> Hint:
    decision = _decide(match, seat, StrongBot.id, HINT_SEED)
    if match.phase is not Phase.MOVE or match.round is None:
        return Hint(decision)
    return Hint(decision, chances_after(match.round, read_move(decision), HINT_SEED)[seat])
