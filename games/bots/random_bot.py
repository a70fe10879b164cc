import random
from itertools import islice

from brawlboard.core.i18n import gettext_noop
from games.bots.base import MOVES_CONSIDERED, Bot
from games.engine import Lineup, Move, Round, complete_attack
from games.engine.contest import Contest, Reaction
from games.engine.lineups import RESERVE
from games.engine.moves import PASS


class RandomBot(Bot):
    id = "random"
    name = gettext_noop("Random")
    rule = gettext_noop("Makes any legal choice, but never surrenders.")

    def choose_move(self, state: Round, rng: random.Random) -> Move:
        mine = state.sides[state.mover]
        moves = [*islice(state.attacks(), MOVES_CONSIDERED), *state.pickpockets()]
        if state.can_pass:
            rerolls = range(len(mine.dice)) if state.pass_may_reroll else ()
            moves.append(Move(PASS, reroll=rng.choice([None, *rerolls])))
        move = rng.choice(moves)
        return complete_attack(move, mine, state.sides[move.defender], rng)

    def wants_auxiliary(self, rng: random.Random) -> bool:
        return rng.choice((True, False))

    def choose_reserve(self, lineup: Lineup, rng: random.Random) -> int | None:
        return rng.choice([None, *lineup.waiting(RESERVE)])

    def choose_reaction(self, contest: Contest, seat: int, rng: random.Random) -> Reaction | None:
        reactions = [None, *(Reaction(chance=index) for index in contest.chance_dice(seat))]
        if lower := contest.focus_dice(seat):
            focus = tuple((index, rng.choice(values)) for index, values in lower.items())
            if not contest.focus_wins(seat, focus):
                focus = tuple((index, values[0]) for index, values in lower.items())
            reactions.append(Reaction(focus=focus))
        return rng.choice(reactions)
