import random
from itertools import islice

from brawlboard.core.i18n import gettext_noop
from games.bots.base import MOVES_CONSIDERED, Bot
from games.engine import ATTACK_TYPES, Move, Round, Side, complete_attack
from games.engine.moves import PASS


def greed(attack: Move, theirs: Side) -> tuple[bool, int, int]:
    """Higher is better: a sure capture, then the biggest die, then the most sides in all."""
    sizes = [theirs.dice[index].size for index in attack.targets]
    return not ATTACK_TYPES[attack.type].rolls_first, max(sizes), sum(sizes)


class GreedyBot(Bot):
    id = "greedy"
    name = gettext_noop("Greedy")
    rule = gettext_noop("Takes the biggest die that it can.")

    def choose_move(self, state: Round, rng: random.Random) -> Move:
        sides, mine = state.sides, state.sides[state.mover]
        if attacks := list(islice(state.attacks(), MOVES_CONSIDERED)):
            gains = [greed(attack, sides[attack.defender]) for attack in attacks]
            best = max(gains)
            move = rng.choice([a for a, gain in zip(attacks, gains, strict=True) if gain == best])
            return complete_attack(move, mine, sides[move.defender])
        if thefts := list(state.pickpockets()):
            return max(thefts, key=lambda theft: mine.dice[theft.attackers[0]].size)
        if state.pass_may_reroll:
            room = [die.size - die.value for die in mine.dice]
            return Move(PASS, reroll=room.index(max(room)))
        return Move(PASS)
