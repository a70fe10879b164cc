"""The choices between rounds: sizes, Reserve dice and Auxiliary dice.

These read only a `Game`, which learns nobody's secret choice until the opening roll.
"""

import random
from collections.abc import Sequence
from functools import lru_cache

from games.bots.fast import fits
from games.bots.strong.options import middling, sizings
from games.bots.strong.race import race
from games.bots.strong.trials import play_round, playout_cost, reward, unrolled
from games.engine import Lineup, Sizes
from games.engine.game import Game
from games.engine.lineups import RESERVE
from games.engine.rules import Rules
from games.engine.sides import Sides, with_side

FAST_ROUNDS, FAST_SIZINGS = 8000, 32
ENGINE_WORK, ENGINE_SIZINGS = 3000, 6  # Work is in the units of `playout_cost`.


def best_sizes(game: Game, seat: int) -> Sizes:
    """The best answer to the sizes that the others are known or expected to play."""
    lineup = game.lineups[seat]
    if lineup.swing_choices or lineup.option_choices:
        choices = sizings(lineup, FAST_SIZINGS if _is_fast(game) else ENGINE_SIZINGS)
        lineup = choices[_best(game, seat, _expected(game, seat), choices)]
    return lineup.sizes or Sizes({})


def best_reserve(game: Game, seat: int) -> int | None:
    lineup = game.lineups[seat]
    dice = [*lineup.waiting(RESERVE), None]
    choices = [middling(lineup if die is None else lineup.admitting(die, RESERVE)) for die in dice]
    return dice[_best(game, seat, _as_last_seen(game), choices)]


def wants_auxiliary(game: Game, seat: int) -> bool:
    if not all(map(game.may_accept_auxiliary, (0, 1))):
        return False
    tables = (_as_last_seen(game), _as_last_seen(game.with_auxiliary()))
    return _best_table(game.rules, tables, seat, 0) == 1


def _as_last_seen(game: Game) -> Sides:
    return unrolled([each if each.sizes is not None else middling(each) for each in game.lineups])


def _is_fast(game: Game) -> bool:
    return fits(game.rules, _as_last_seen(game), opening=True)


def _expected(game: Game, seat: int) -> Sides:
    """Before a duel's first round, expect the opponent's best answer to middling sizes."""
    table, other = _as_last_seen(game), 1 - seat
    if game.results or not _is_fast(game):
        return table
    choices = sizings(game.lineups[other], FAST_SIZINGS)
    return with_side(table, other, unrolled(choices)[_best(game, other, table, choices)])


def _best(game: Game, seat: int, table: Sides, choices: Sequence[Lineup]) -> int:
    tables = tuple(with_side(table, seat, side) for side in unrolled(choices))
    # Only where the prey rotates does one round differ from the next.
    round_index = 0 if game.rules.variant.uses_wins_needed else len(game.results)
    return _best_table(game.rules, tables, seat, round_index)


@lru_cache(maxsize=512)
def _best_table(rules: Rules, tables: tuple[Sides, ...], seat: int, round_index: int) -> int:
    """Which table suits `seat` best. The seed is fixed, so remembering changes no answer."""

    def on_the_fast_path(index: int, count: int, seed: int) -> float:
        from games.bots.fast.duel import FastDuel

        mine, theirs = tables[index][seat], tables[index][1 - seat]
        return FastDuel((mine, theirs)).wins_from_the_roll(count, seed)

    def on_the_engine(index: int, count: int, seed: int) -> float:
        return sum(
            reward(play_round(rules, tables[index], round_index, rng), seat)
            for rng in map(random.Random, range(seed, seed + count))
        )

    if all(fits(rules, table, opening=True) for table in tables):
        return race(range(len(tables)), on_the_fast_path, FAST_ROUNDS, seed=0)[0]
    tries = ENGINE_WORK // playout_cost(tables[0])
    return race(range(len(tables)), on_the_engine, tries, seed=0)[0]
