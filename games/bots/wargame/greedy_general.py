import random
from itertools import islice
from math import tau

from brawlboard.core.i18n import gettext_noop
from games.bots.base import MOVES_CONSIDERED
from games.bots.greedy_bot import GreedyBot, greed
from games.bots.wargame.base import General, anywhere
from games.engine import Move, complete_attack
from games.engine.moves import PASS
from games.engine.wargame import Battle, Point, Task
from games.engine.wargame.geometry import squared_distance
from games.engine.wargame.orders import Order, Walk
from games.engine.wargame.routes import approach, beside, furthest


class GreedyGeneral(General):
    id = "greedy"
    name = gettext_noop("Greedy")
    rule = gettext_noop("Takes the biggest die that it can, and otherwise closes in.")
    duellist = GreedyBot()

    def choose_place(self, battle: Battle, rng: random.Random) -> Point:
        """Beside an opponent that it can hit, since a later arrival has the initiative."""
        opponents = [other for other, _at in battle.field.opponents(battle.duty.fighter)]
        rng.shuffle(opponents)
        spots = (beside(battle, other) for other in opponents if battle.can_hit([other]))
        return next(filter(None, spots), None) or anywhere(battle, rng)

    def choose_order(self, battle: Battle, rng: random.Random) -> Order:
        mine, fighters = battle.actor.side, battle.field.fighters
        if attacks := list(islice(battle.attacks(), MOVES_CONSIDERED)):
            rng.shuffle(attacks)
            move = max(attacks, key=lambda attack: greed(attack, fighters[attack.defender].side))
            return complete_attack(move, mine, fighters[move.defender].side)
        if thefts := list(battle.pickpockets()):
            return max(thefts, key=lambda theft: mine.dice[theft.attackers[0]].size)
        if battle.duty.task is not Task.TURN or battle.field.is_held(battle.duty.fighter):
            return Move(PASS)
        return _hunt(battle, rng)


def _hunt(battle: Battle, rng: random.Random) -> Order:
    """Make for the nearest opponent that it could hit, or stay if there is none."""
    here = battle.field.position(battle.duty.fighter)
    opponents = battle.field.opponents(battle.duty.fighter)
    for other, _at in sorted(opponents, key=lambda each: squared_distance(here, each[1])):
        if battle.can_hit([other]):
            # A random step gets it out from behind a wall, in time.
            return Walk(approach(battle, other) or furthest(battle, rng.uniform(0, tau)))
    return Move(PASS)
