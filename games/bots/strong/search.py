"""Chooses moves and reactions: exactly in a small endgame, and otherwise by playouts."""

import random
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from games.bots.fast import fits
from games.bots.playout import play_out
from games.bots.strong.endgame import Solver, TooLarge
from games.bots.strong.instinct import INSTINCT
from games.bots.strong.options import legal_moves, reactions
from games.bots.strong.race import race
from games.bots.strong.trials import playout_cost, reward, settle, share
from games.engine import Move, RandomDice, Roller, Round
from games.engine.contest import Contest, Reaction

FAST_ENDGAME_DICE, FAST_ENDGAME_STEPS = 4, 30_000
ENGINE_ENDGAME_DICE, ENGINE_ENDGAME_STEPS = 3, 600
FAST_MOVES_WEIGHED, ENGINE_MOVES_WEIGHED = 16, 6


class Effort(NamedTuple):
    """Thought is measured in work and never by the clock, so a seed repeats a game anywhere."""

    fast_playouts: int
    engine_work: int  # In the units of `playout_cost`.


FULL_EFFORT = Effort(fast_playouts=3000, engine_work=1200)
LIGHT_EFFORT = Effort(fast_playouts=150, engine_work=0)


def best_move(state: Round, seed: int, effort: Effort = FULL_EFFORT) -> Move:
    is_fast = fits(state.rules, state.sides)
    if not is_fast and not effort.engine_work:
        return INSTINCT.choose_move(state, random.Random(seed))
    moves = legal_moves(state)
    if len(moves) == 1:
        return moves[0]
    if exact := exact_chances(state, moves):
        # Rounding lets appeal decide between moves that differ only by the order of a sum.
        return moves[max(range(len(moves)), key=lambda index: round(exact[index], 12))]
    if is_fast:
        return _best_on_the_fast_path(state, moves[:FAST_MOVES_WEIGHED], effort.fast_playouts, seed)
    return _best_on_the_engine(state, _shortlist(moves), effort.engine_work, seed)


def exact_chances(state: Round, moves: Sequence[Move]) -> list[float] | None:
    """The mover's chance after each move with best play, if the endgame is small enough."""
    mover, dice = state.mover, sum(len(side.dice) for side in state.sides)
    if dice <= FAST_ENDGAME_DICE and fits(state.rules, state.sides):
        from games.bots.fast.duel import FastDuel

        duel, chances = FastDuel(state.sides), []
        for move in moves:
            if (chance := duel.chance_after(mover, move, FAST_ENDGAME_STEPS)) is None:
                return None
            chances.append(1 - chance if mover else chance)
        return chances
    if dice <= ENGINE_ENDGAME_DICE:
        solver = Solver(ENGINE_ENDGAME_STEPS)
        with suppress(TooLarge):
            return [solver.chances_after(state, move)[mover] for move in moves]
    return None


def chances_after(
    state: Round, move: Move, seed: int, work: int = FULL_EFFORT.engine_work
) -> list[float]:
    """Each seat's chance of winning the round once `move` is made. A tie is shared."""
    mover, seats = state.mover, range(len(state.sides))
    if len(seats) == 2 and (exact := exact_chances(state, [move])):
        return [exact[0] if seat == mover else 1 - exact[0] for seat in seats]
    if fits(state.rules, state.sides):
        from games.bots.fast.duel import FastDuel

        count = FULL_EFFORT.fast_playouts
        first = FastDuel(state.sides).wins_after(mover, move, count, seed) / count
        return [first, 1 - first]
    rng, count = random.Random(seed), max(1, work // playout_cost(state.sides))
    results = [play_out(state.play(move, RandomDice(rng)), INSTINCT, rng) for _try in range(count)]
    return [sum(share(result, seat) for result in results) / count for seat in seats]


def _best_on_the_fast_path(state: Round, moves: Sequence[Move], playouts: int, seed: int) -> Move:
    from games.bots.fast.duel import FastDuel

    duel, mover = FastDuel(state.sides), state.mover

    def trial(move: Move, count: int, seed: int) -> float:
        # A rival who always kept to our own rule of thumb would hide the traps worth setting.
        wins = duel.wins_after(mover, move, count, seed, fallible=1 - mover)
        return count - wins if mover else wins

    return race(moves, trial, playouts, seed)[0]


def _shortlist(moves: Sequence[Move]) -> list[Move]:
    """The most appealing moves, and the first of each type that is not among them."""
    shortlist = list(moves[:ENGINE_MOVES_WEIGHED])
    for move in moves:
        if all(move.type != other.type for other in shortlist):
            shortlist.append(move)
    return shortlist


def _best_on_the_engine(state: Round, moves: Sequence[Move], work: int, seed: int) -> Move:
    def trial(move: Move, count: int, seed: int) -> float:
        return sum(
            reward(play_out(state.play(move, RandomDice(rng)), INSTINCT, rng), state.mover)
            for rng in map(random.Random, range(seed, seed + count))
        )

    return race(moves, trial, work // playout_cost(state.sides), seed)[0]


def best_reaction(contest: Contest, seat: int, round_index: int, seed: int) -> Reaction | None:
    def play(reaction: Reaction | None, rng: random.Random) -> float:
        roller = Roller(RandomDice(rng), contest.decks)
        after = contest.react(seat, reaction, roller) if reaction else contest.decline(seat)
        return reward(play_out(settle(after, round_index, rng), INSTINCT, rng), seat)

    def trial(reaction: Reaction | None, count: int, seed: int) -> float:
        return sum(play(reaction, rng) for rng in map(random.Random, range(seed, seed + count)))

    tries = FULL_EFFORT.engine_work // playout_cost(contest.sides)
    return race(reactions(contest, seat), trial, tries, seed)[0]
