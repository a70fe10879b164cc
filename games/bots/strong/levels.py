"""The three sparring partners."""

import random

from brawlboard.core.i18n import gettext_noop
from games.bots.base import Bot
from games.bots.random_bot import RandomBot
from games.bots.strong import preparation, search
from games.bots.strong.instinct import INSTINCT, Instinct
from games.engine import Match, Move, Phase, Round
from games.engine.reading import Json

SEED_BITS = 32


class NoviceBot(Instinct):
    id = "novice"
    name = gettext_noop("Novice")
    rule = gettext_noop("Knows the rules, but makes half of its moves without thinking.")

    def choose_move(self, state: Round, rng: random.Random) -> Move:
        return rng.choice((INSTINCT, RandomBot())).choose_move(state, rng)


class SteadyBot(Instinct):
    id = "steady"
    name = gettext_noop("Steady")
    rule = gettext_noop("Picks its sizes with care, and takes a quick look ahead.")
    effort = search.LIGHT_EFFORT

    def decide(self, match: Match, seat: int, rng: random.Random) -> Json:
        if match.phase is Phase.SIZES:
            return {"type": "sizes", **preparation.best_sizes(match.game, seat).as_json()}
        if match.phase is Phase.RESERVE:
            return {"type": "reserve", "die": preparation.best_reserve(match.game, seat)}
        if match.phase is Phase.AUXILIARY:
            return {"type": "auxiliary", "accept": preparation.wants_auxiliary(match.game, seat)}
        return super().decide(match, seat, rng)

    def choose_move(self, state: Round, rng: random.Random) -> Move:
        return search.best_move(state, rng.getrandbits(SEED_BITS), self.effort)


class StrongBot(SteadyBot):
    id = "strong"
    name = gettext_noop("Strong")
    rule = gettext_noop("Plays each move out many times, and works out endgames exactly.")
    effort = search.FULL_EFFORT

    def decide(self, match: Match, seat: int, rng: random.Random) -> Json:
        if match.phase is not Phase.REACTION or match.contest is None:
            return super().decide(match, seat, rng)
        seed = rng.getrandbits(SEED_BITS)
        reaction = search.best_reaction(match.contest, seat, len(match.game.results), seed)
        if reaction is None:
            return {"type": "decline"}
        return {"type": "focus" if reaction.focus else "chance", **reaction.as_json()}


LEVELS: dict[str, Bot] = {bot.id: bot for bot in (NoviceBot(), SteadyBot(), StrongBot())}
