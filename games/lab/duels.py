"""Many matches between two fighters, with the same bot in both seats."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial

from games.bots.fast import fits
from games.bots.play import play_game
from games.bots.registry import find_bot
from games.bots.strong.levels import SteadyBot
from games.bots.strong.options import middling
from games.bots.strong.preparation import best_sizes
from games.bots.strong.trials import playout_cost, unrolled
from games.engine.game import Game, new_game
from games.engine.sides import Sides
from games.lab.study import Fighter, Job, batches

# Rough CPU times, for deciding whether a run is long.
SECONDS_PER_WORK = 0.00007  # A unit of `playout_cost`.
FAST_ROUND_SECONDS = 0.000004  # With numba. The same runs are allowed without it.
ROUNDS_IN_A_MATCH = 4.2
FAST_ROUNDS_TO_PICK_SIZES, WORK_TO_PICK_SIZES = 80_000, 20_000


@dataclass(frozen=True)
class Pairing:
    first: Fighter
    second: Fighter
    player: str
    wins_needed: int = 3

    @cached_property
    def game(self) -> Game:
        return new_game([self.first, self.second], wins_needed=self.wins_needed)

    @cached_property
    def table(self) -> Sides:
        return unrolled([middling(lineup) for lineup in self.game.lineups])

    @cached_property
    def is_fast(self) -> bool:
        """Whether the fast path can play every round, from its opening roll."""
        none_waiting = all(each.in_play == each.recipe for each in self.game.lineups)
        return none_waiting and fits(self.game.rules, self.table, opening=True)

    def jobs(self, key: object, matches: int, seed: int) -> list[Job]:
        """Each gives the first fighter's wins. A match cancelled after endless ties counts half."""
        each = self._round_seconds() * ROUNDS_IN_A_MATCH * self.wins_needed / 3
        sizing = self.sizing_seconds() / matches
        return [
            Job(key, partial(self.wins, numbers, seed), (each + sizing) * len(numbers))
            for numbers in batches(matches, each)
        ]

    def wins(self, numbers: Iterable[int], seed: int) -> float:
        start = random.Random(f"{seed} {self.first[1]} {self.second[1]}").getrandbits(64)
        return sum(self._play(start + number) for number in numbers)

    def _play(self, seed: int) -> float:
        fighters, players = [self.first, self.second], [self.player]
        record = play_game(fighters, seed=seed, wins_needed=self.wins_needed, players=players)
        return {0: 1.0, 1: 0.0, None: 0.5}[record["claim"]["winner"]]

    def _round_seconds(self) -> float:
        bot, plain = find_bot(self.player), playout_cost(self.table) * SECONDS_PER_WORK
        if not isinstance(bot, SteadyBot):
            return 2 * plain
        if fits(self.game.rules, self.table):
            return 4 * plain + 3 * bot.effort.fast_playouts * FAST_ROUND_SECONDS
        return (2 + bot.effort.engine_work / 2) * plain

    def sizing_seconds(self) -> float:
        if not any(each.swing_choices or each.option_choices for each in self.game.lineups):
            return 0.0
        if self.is_fast:
            return FAST_ROUNDS_TO_PICK_SIZES * FAST_ROUND_SECONDS
        return WORK_TO_PICK_SIZES * SECONDS_PER_WORK


def at_opening_sizes(game: Game) -> Game:
    """Both choose from the same `game`, so neither sees the other's choice."""
    first, second = best_sizes(game, 0), best_sizes(game, 1)
    return game.with_sizes(0, first).with_sizes(1, second)
