"""The wargame, as a kind of stored game. Its setup is the heading of its record."""

import random
from collections.abc import Sequence

from games.bots.wargame import find_general
from games.engine import DiceSource
from games.engine.reading import Json
from games.engine.wargame import Stage, Wargame, read_terms, wargame_record
from games.services.kinds import GameKind

WARGAME_KIND = "wargame"


class WargameKind(GameKind[Wargame]):
    def start(self, setup: Json, notation: int) -> Wargame:
        return Wargame.start(read_terms(setup))

    def apply(self, state: Wargame, seat: int, decision: Json, dice: DiceSource) -> Wargame:
        return state.apply(seat, decision, dice)

    def awaiting(self, state: Wargame) -> Sequence[int]:
        return state.awaiting

    def record(self, state: Wargame) -> Json:
        return wargame_record(state)

    def check_bot(self, bot: str) -> None:
        find_general(bot)

    def bot_decision(self, state: Wargame, seat: int, bot: str) -> Json:
        return find_general(bot).decide(state, seat, random.Random())

    def left_to_people(self, state: Wargame) -> bool:
        # People want to look over the squads before the table is laid.
        return state.phase is Stage.ROLL

    def may_take_back(self, state: Wargame) -> bool:
        return state.steps[-1].stage is not Stage.SIZES or state.phase is Stage.SIZES
