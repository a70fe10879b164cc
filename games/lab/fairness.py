"""How much each variant favours big dice or small ones."""

import json
import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.bots.registry import find_bot
from games.bots.simulation import fighter_from
from games.bots.strong.levels import StrongBot
from games.bots.strong.options import middling
from games.bots.strong.trials import play_round, unrolled
from games.engine import VARIANTS, Lineup, Sizes, line_up
from games.engine.reading import Json
from games.engine.rules import agree_rules
from games.lab.duels import SECONDS_PER_WORK
from games.lab.rates import is_settled, leaning, rate
from games.lab.study import Answers, Fighter, Job, Study, batches, named

BIG = tuple(map(fighter_from, ("Hammer", "Iago", "Bauer")))
SMALL = tuple(map(fighter_from, ("Avis", "Stark", "Karl")))
SWING_SIZE = 10
ROUNDS = 500
WORK_IN_A_ROUND, WORK_IN_A_STRONG_ROUND = 35, 15_000
MEASURED_FILE = Path(__file__).with_name("fairness.json")

ALTERNATING, SIDE_BY_SIDE = "alternating", "side_by_side"
Tally = Counter[tuple[str, bool]]  # Decided rounds, by seating and by whether a big fighter won.


@dataclass(frozen=True, kw_only=True)
class Fairness(Study):
    """Each round seats two of `big` and two of `small` at random, or one of each in a duel."""

    kind = "variants"
    variants: tuple[str, ...] = tuple(VARIANTS)
    big: tuple[Fighter, ...] = BIG
    small: tuple[Fighter, ...] = SMALL

    def __post_init__(self) -> None:
        super().__post_init__()
        for variant in self.variants:
            agree_rules(variant, _seats(variant))
        if min(len(self.big), len(self.small)) < 2:
            raise Refused(_("Name at least two big fighters and two small ones."))
        for fighter in self.big + self.small:
            _at_fixed_sizes(line_up([fighter])[0])

    @property
    def rounds(self) -> int:
        return self.trials or ROUNDS

    def jobs(self) -> list[Job]:
        work = WORK_IN_A_STRONG_ROUND if self.player == StrongBot.id else WORK_IN_A_ROUND
        each = work * SECONDS_PER_WORK
        return [
            Job(variant, partial(self.tally, variant, numbers), each * len(numbers))
            for variant in self.variants
            for numbers in batches(self.rounds, each)
        ]

    def tally(self, variant: str, numbers: Iterable[int]) -> Tally:
        seats, tally = _seats(variant), Tally()
        rules, bot = agree_rules(variant, seats), find_bot(self.player)
        for number in numbers:
            rng = random.Random(f"{self.seed} {number}")
            seated = [(fighter, True) for fighter in rng.sample(self.big, seats // 2)]
            seated += [(fighter, False) for fighter in rng.sample(self.small, seats // 2)]
            rng.shuffle(seated)
            fighters, is_big = zip(*seated, strict=True)
            table = unrolled([_at_fixed_sizes(lineup) for lineup in line_up(fighters)])
            # Rounds take turns at each prey that rotating prey gives.
            winner = play_round(rules, table, number % (seats - 1), rng, bot).winner
            if winner is not None:
                seating = ALTERNATING if is_big[0] == is_big[-2] else SIDE_BY_SIDE
                tally[seating, is_big[winner]] += 1
        return tally

    def report(self, answers: Answers) -> Json:
        """Each chance is the big fighters' share of the rounds that had a winner."""
        return {
            "rounds": self.rounds,
            "player": self.player,
            "swing": SWING_SIZE,
            "big": named(self.big),
            "small": named(self.small),
            "variants": [_row(each, sum(answers[each], Tally())) for each in self.variants],
        }


def _row(variant: str, tally: Tally) -> Json:
    won = {seating: tally[seating, True] for seating in (ALTERNATING, SIDE_BY_SIDE)}
    overall = rate(sum(won.values()), tally.total())
    seatings = {key: rate(wins, wins + tally[key, False]) for key, wins in won.items()}
    return {
        "id": variant,
        **overall,
        "verdict": ("fair", "big", "small")[leaning(overall)],
        "settled": is_settled(overall),
        "seatings": seatings if _seats(variant) > 2 else {},
    }


def _seats(variant: str) -> int:
    return 2 if variant in VARIANTS and VARIANTS[variant].head_to_head else 4


def _at_fixed_sizes(lineup: Lineup) -> Lineup:
    swing = dict.fromkeys(lineup.swing_choices, SWING_SIZE)  # Every letter's range includes it.
    try:
        return lineup.sized(Sizes(swing, tuple(sizes[0] for sizes in lineup.option_choices)))
    except Refused:
        return middling(lineup)


@cache
def measured_fairness() -> Json:
    """The report that comes with Brawlboard. docs/lab.md has the command that writes it."""
    report: Json = json.loads(MEASURED_FILE.read_text(encoding="utf-8"))
    return report
