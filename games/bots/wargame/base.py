"""What a wargame bot has to decide, and the answers that all of them share."""

import random
from abc import ABC, abstractmethod
from functools import cache

from fighters.catalogue import CatalogueFighter, read_catalogue
from fighters.names import name_key
from games.bots.base import Bot
from games.engine.reading import Json
from games.engine.rulebook import Rule
from games.engine.wargame import Battle, Point, Stage, Wargame
from games.engine.wargame.draft import Draft
from games.engine.wargame.geometry import RADIUS
from games.engine.wargame.muster import Muster
from games.engine.wargame.orders import Order, Place, Truce
from games.engine.wargame.routes import free_spots

PLACEMENT_ATTEMPTS = 100
VETO_CHANCE = 0.25


@cache
def _draft_pool() -> dict[str, CatalogueFighter]:
    return {name_key(each.name): each for each in read_catalogue() if each.tournament_legal}


class General(Rule, ABC):
    """A bot keeps no state, and takes all its luck from `rng`, so a seed repeats a game."""

    id: str
    duellist: Bot  # Picks the sizes.

    def decide(self, game: Wargame, seat: int, rng: random.Random) -> Json:
        """A legal decision for `Wargame.apply`, whatever is awaited from `seat`."""
        if game.battle:
            return self._order(game.battle, game.phase, seat, rng).as_json()
        if game.phase is Stage.PICK:
            return self._pick(game.draft, seat, rng)
        if game.muster is None:
            return {"type": "veto" if rng.random() < VETO_CHANCE else "allow"}
        if game.phase is Stage.COPY:
            return self._copy(game.muster, seat, rng)
        if game.phase is Stage.SIZES:
            return self._sizes(game.muster, seat, rng)
        return {"type": "roll"}

    @abstractmethod
    def choose_place(self, battle: Battle, rng: random.Random) -> Point:
        """A legal spot for the fighter that is being placed."""

    @abstractmethod
    def choose_order(self, battle: Battle, rng: random.Random) -> Order:
        """A legal attack, move or pass for the fighter that is to act."""

    def _order(self, battle: Battle, stage: Stage, seat: int, rng: random.Random) -> Order:
        if battle.agreed:
            return Truce(agrees=seat in battle.champions)
        if stage is Stage.PLACE:
            return Place(self.choose_place(battle, rng))
        return self.choose_order(battle, rng)

    def _pick(self, draft: Draft, seat: int, rng: random.Random) -> Json:
        barred = draft.barred(seat)
        fighter = rng.choice([each for key, each in _draft_pool().items() if key not in barred])
        return {"type": "pick", "fighter": fighter.name, "recipe": fighter.recipe}

    def _copy(self, muster: Muster, seat: int, rng: random.Random) -> Json:
        fighter = next(index for index in muster.copiers if muster.recruits[index].seat == seat)
        models = [index for index, other in enumerate(muster.recruits) if other.seat != seat]
        return {"type": "copy", "fighter": fighter, "copies": rng.choice(models)}

    def _sizes(self, muster: Muster, seat: int, rng: random.Random) -> Json:
        squad = [
            {"fighter": fighter, **self.duellist.choose_sizes(lineup, rng).as_json()}
            for fighter, lineup in muster.unsized.items()
            if muster.recruits[fighter].seat == seat
        ]
        return {"type": "sizes", "squad": squad}


def anywhere(battle: Battle, rng: random.Random) -> Point:
    """A legal spot for a placement, at random."""
    width, depth, _terrain = battle.field.table
    for _attempt in range(PLACEMENT_ATTEMPTS):
        spot = Point(rng.randint(RADIUS, width - RADIUS), rng.randint(RADIUS, depth - RADIUS))
        if not battle.spot_fault(spot):
            return spot
    return next(free_spots(battle))
