"""Play by rule of thumb, with no looking ahead. Playouts on the general engine follow it."""

import random
from itertools import islice

from games.bots.fast.weights import FOR_FACE_TAKEN, FOR_REROLL, FOR_STAKE
from games.bots.greedy_bot import GreedyBot
from games.engine import ATTACK_TYPES, Move, Round, complete_attack
from games.engine.attacks import POWER
from games.engine.sides import worth

ATTACKS_WEIGHED = 200  # Twenty hand-written dice can have millions of Skill attacks.
GAMBLE_DISCOUNT = 3  # A Trip or a Boom may well capture nothing.


def appeal(state: Round, attack: Move) -> int:
    mine, theirs = state.sides[state.turn.mover].dice, state.sides[attack.defender].dice
    total = 0
    for index in attack.targets:
        total += FOR_STAKE * sum(worth(theirs[index])) + FOR_FACE_TAKEN * theirs[index].value
    if ATTACK_TYPES[attack.type].rolls_first:
        total //= GAMBLE_DISCOUNT
    for index in attack.attackers:
        die = mine[index]
        if POWER in die.skills.attacks[0]:  # Other dice have no great use for a high number.
            total += FOR_REROLL * (die.size + 1 - 2 * die.value)
    return total


def attacks_by_appeal(state: Round) -> list[Move]:
    attacks = list(islice(state.attacks(), ATTACKS_WEIGHED))
    if len(attacks) > 1:
        attacks.sort(key=lambda attack: -appeal(state, attack))
    return attacks


class Instinct(GreedyBot):
    """Differs from the greedy bot only in which attack it likes."""

    def choose_move(self, state: Round, rng: random.Random) -> Move:
        if attacks := attacks_by_appeal(state):
            best = attacks[0]
            return complete_attack(best, state.sides[state.mover], state.sides[best.defender])
        return super().choose_move(state, rng)


INSTINCT = Instinct()
