"""Playouts a second on the fast path and on the general engine, in CPU time and in one run.

python -m benchmarks.fast_path

Both play whole rounds, from the opening roll. The fast path weighs more in each move, and stops
a round once its winner is certain.
"""

import random
import sys
import time
from collections.abc import Callable
from statistics import mean, stdev

from games.bots.fast.compiler import IS_COMPILED
from games.bots.fast.duel import FastDuel
from games.bots.strong.options import middling
from games.bots.strong.trials import play_round, unrolled
from games.engine.game import new_game

RECIPE = "(6) (8) (10) (12) (20)"
RATIO_WANTED = 50
REPEATS, T_95 = 10, 2.262  # Student's t for ten samples.
ENGINE_ROUNDS, FAST_ROUNDS = 500, 50_000 if IS_COMPILED else 2000


def a_second(count: int, work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return count / (time.process_time() - start)


def main() -> int:
    game, rng = new_game([("First", RECIPE), ("Second", RECIPE)]), random.Random(1)
    table = unrolled([middling(lineup) for lineup in game.lineups])
    duel = FastDuel(table)
    duel.wins_from_the_roll(1, 0)  # Loads the compiled code.

    def on_the_engine() -> None:
        for _round in range(ENGINE_ROUNDS):
            play_round(game.rules, table, 0, rng)

    def on_the_fast_path() -> None:
        duel.wins_from_the_roll(FAST_ROUNDS, rng.getrandbits(32))

    speeds = [
        (a_second(ENGINE_ROUNDS, on_the_engine), a_second(FAST_ROUNDS, on_the_fast_path))
        for _repeat in range(REPEATS)
    ]
    ratios = [fast / engine for engine, fast in speeds]
    engine, fast = map(mean, zip(*speeds, strict=True))
    reach = T_95 * stdev(ratios) / REPEATS**0.5
    print(f"Engine: {engine:,.0f} playouts a second")
    print(f"Fast path, {'with' if IS_COMPILED else 'without'} numba: {fast:,.0f}")
    print(f"Ratio: {mean(ratios):.1f} ± {reach:.1f} (95% interval; wanted: {RATIO_WANTED})")
    return int(mean(ratios) < RATIO_WANTED)


if __name__ == "__main__":
    sys.exit(main())
