"""One fighter's chance against another, and the sizes that suit each."""

import random
from dataclasses import dataclass
from functools import cached_property, partial

from games.bots.strong.options import sizings
from games.bots.strong.preparation import ENGINE_SIZINGS, FAST_SIZINGS
from games.bots.strong.trials import play_round, playout_cost, share, unrolled
from games.engine import Lineup
from games.engine.reading import Json
from games.engine.sides import Sides, with_side
from games.lab.duels import Pairing, at_opening_sizes
from games.lab.rates import Rate, rate
from games.lab.study import Answers, Fighter, Job, Study

MATCHES = 400
FAST_ROUNDS_A_SIZE, WORK_A_SIZE = 3000, 2000


@dataclass(frozen=True, kw_only=True)
class Odds(Study):
    kind = "odds"
    first: Fighter
    second: Fighter
    wins_needed: int = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        self.jobs()

    @cached_property
    def pairing(self) -> Pairing:
        return Pairing(self.first, self.second, self.player, self.wins_needed)

    @property
    def matches(self) -> int:
        return self.trials or MATCHES

    def jobs(self) -> list[Job]:
        pairing = self.pairing
        sizes = [
            Job(seat, partial(weigh_sizes, pairing, seat, self.seed), pairing.sizing_seconds() / 2)
            for seat in (0, 1)
        ]
        return pairing.jobs("wins", self.matches, self.seed) + sizes

    def report(self, answers: Answers) -> Json:
        wins = sum(answers["wins"])
        fighters = [
            {"name": name, "recipe": recipe, **rate(won, self.matches), "sizes": answers[seat][0]}
            for seat, ((name, recipe), won) in enumerate(
                [(self.first, wins), (self.second, self.matches - wins)]
            )
        ]
        return {
            **rate(wins, self.matches),
            "matches": self.matches,
            "wins_needed": self.wins_needed,
            "player": self.player,
            "fighters": fighters,
        }


def weigh_sizes(pairing: Pairing, seat: int, seed: int) -> list[Json]:
    """The chance of winning a round at each size, in playouts against the opponent's opening sizes.

    A size is `good` when its chance lies within the interval of the best one.
    """
    lineup = pairing.game.lineups[seat]
    if not lineup.swing_choices and not lineup.option_choices:
        return []
    table = unrolled(at_opening_sizes(pairing.game).lineups)
    choices = sizings(lineup, FAST_SIZINGS if pairing.is_fast else ENGINE_SIZINGS)
    rates = [
        _round_rate(pairing, with_side(table, seat, side), seat, seed) for side in unrolled(choices)
    ]
    best = max(rates, key=lambda each: each["chance"])
    return [
        {"label": _label(choice), **each, "good": each["chance"] >= best["low"]}
        | (choice.sizes.as_json() if choice.sizes else {})
        for choice, each in zip(choices, rates, strict=True)
    ]


def _round_rate(pairing: Pairing, table: Sides, seat: int, seed: int) -> Rate:
    rng = random.Random(f"{seed} sizes")
    if pairing.is_fast:
        from games.bots.fast.duel import FastDuel

        duel = FastDuel((table[seat], table[1 - seat]))
        wins = duel.wins_from_the_roll(FAST_ROUNDS_A_SIZE, rng.getrandbits(32))
        return rate(wins, FAST_ROUNDS_A_SIZE)
    rounds = max(20, WORK_A_SIZE // playout_cost(table))
    results = (play_round(pairing.game.rules, table, 0, rng) for _round in range(rounds))
    return rate(sum(share(result, seat) for result in results), rounds)


def _label(lineup: Lineup) -> str:
    """Such as `X=12 6/12=6`."""
    swing = lineup.sizes.swing if lineup.sizes else {}
    options = [str(die.shape) for die in lineup.dice if die.shape.options]
    return " ".join([*(f"{letter}={size}" for letter, size in swing.items()), *options])
