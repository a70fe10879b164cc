import random
from itertools import islice
from math import tau

from brawlboard.core.i18n import gettext_noop
from games.bots.base import MOVES_CONSIDERED
from games.bots.random_bot import RandomBot
from games.bots.wargame.base import General, anywhere
from games.engine import Move, complete_attack
from games.engine.moves import PASS
from games.engine.wargame import Battle, Point, Task
from games.engine.wargame.orders import Order, Walk
from games.engine.wargame.routes import approach, furthest

ATTACK_CHANCE = 0.6


class RandomGeneral(General):
    """It draws a kind of order first. Were every spot equally likely, it would never attack."""

    id = "random"
    name = gettext_noop("Random")
    rule = gettext_noop("Attacks, closes in, wanders off or stays, as the mood takes it.")
    duellist = RandomBot()

    def choose_place(self, battle: Battle, rng: random.Random) -> Point:
        return anywhere(battle, rng)

    def choose_order(self, battle: Battle, rng: random.Random) -> Order:
        moves = [*islice(battle.attacks(), MOVES_CONSIDERED), *battle.pickpockets()]
        if moves and (not battle.can_pass or rng.random() < ATTACK_CHANCE):
            move = rng.choice(moves)
            theirs = battle.field.fighters[move.defender].side
            return complete_attack(move, battle.actor.side, theirs, rng)
        plan = rng.choice(("close in", "wander", "stay"))
        if battle.duty.task is not Task.TURN or plan == "stay":
            return Move(PASS)
        other, _at = rng.choice(list(battle.field.opponents(battle.duty.fighter)))
        spot = approach(battle, other) if plan == "close in" else None
        return Walk(spot or furthest(battle, rng.uniform(0, tau)))
