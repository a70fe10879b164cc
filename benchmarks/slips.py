"""Plays matches with the engine, and asks the score checks about them, as played and with a slip.

A slip changes one digit of one score. Only those that leave the round's winner as it was are
counted, since the marks catch the others. "Before" is release 1.0.0, which judged each round of a
duel alone and did not hold a table's points against the dice.
"""

import argparse
import multiprocessing
import random
import statistics
import sys
import time
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from fighters.catalogue import read_catalogue
from games.bots.play import play_game
from games.engine import VARIANTS
from games.scorecheck import ScoreCheck, check_points, check_scores, format_score
from games.scorecheck.lineups import Contender
from games.scorecheck.table import TableRound

LEGAL = [(each.name, each.recipe) for each in read_catalogue() if each.tournament_legal]
TABLES = [key for key in VARIANTS if key != "duel"]
SEATS = (3, 3, 4, 4, 4, 4, 5, 5, 6, 7, 8)
OPTION_CHANCE = 0.25


@dataclass(frozen=True)
class Played:
    fighters: list[Contender]
    variant: str
    options: list[str]
    rounds: list[TableRound]

    def check(self, rounds: list[TableRound] | None = None) -> ScoreCheck:
        rounds = rounds or self.rounds
        return check_points(self.fighters, rounds, variant=self.variant, options=self.options)

    @property
    def kind(self) -> str:
        return (
            "duel with pickpocketing" if self.variant == "duel" and self.options else self.variant
        )


def play(number: int, fighters: list[Contender] = LEGAL) -> Played:
    """Every other match is a duel. Each fighter and each table variant comes round in turn."""
    rng = random.Random(number)
    turn, at_table = divmod(number, 2)
    variant = TABLES[turn % len(TABLES)] if at_table else "duel"
    seated = [fighters[turn % len(fighters)]]
    seated += rng.choices(fighters, k=rng.choice(SEATS) - 1 if at_table else 1)
    chance = OPTION_CHANCE if at_table else OPTION_CHANCE / 4
    options = [each for each in VARIANTS[variant].options if rng.random() < chance]
    record = play_game(
        seated,
        seed=number,
        variant=variant,
        options=options,
        wins_needed=2 if at_table else 3,
        players=["greedy" if rng.random() < 0.25 else "random"],
    )
    scores = (each["claim"]["scores"] for each in record["rounds"])
    return Played(
        seated, variant, options, [_round([round(2 * s) for s in each]) for each in scores]
    )


def slip(rounds: list[TableRound], rng: random.Random) -> tuple[int, list[TableRound]]:
    """The index of the round that was changed, and all the rounds."""
    while True:
        index = rng.randrange(len(rounds))
        winner, points = rounds[index]
        seat = rng.randrange(len(points))
        text = format_score(points[seat] / 2)
        at = rng.choice([at for at, char in enumerate(text.partition(".")[0]) if char.isdigit()])
        typed = round(2 * float(f"{text[:at]}{rng.randrange(10)}{text[at + 1 :]}"))
        changed = _round([*points[:seat], typed, *points[seat + 1 :]])
        if typed != points[seat] and changed[0] == winner:
            return index, [*rounds[:index], changed, *rounds[index + 1 :]]


def _round(points: list[int]) -> TableRound:
    best = max(points)
    return points.index(best) if points.count(best) == 1 else None, tuple(points)


class Trial(NamedTuple):
    kind: str
    seats: int
    verdict: ScoreCheck  # On the match as it was played.
    milliseconds: float
    caught_before: bool
    caught_after: bool


def try_match(number: int) -> Trial:
    played = play(number)
    start = time.process_time()
    verdict = played.check()
    milliseconds = (time.process_time() - start) * 1000
    index, rounds = slip(played.rounds, random.Random(f"slip {number}"))
    before = False
    if played.variant == "duel" and not played.options:
        one, other = (Fraction(halves, 2) for halves in rounds[index][1])
        before = not check_scores(played.fighters[0], played.fighters[1], (one, other)).possible
    after = not played.check(rounds).possible
    return Trial(played.kind, len(played.fighters), verdict, milliseconds, before, after)


def row(name: str, trials: list[Trial]) -> str:
    times = [each.milliseconds for each in trials]
    cells = [
        name,
        len(trials),
        sum(not each.verdict.possible for each in trials),
        sum(not each.verdict.checked for each in trials),
        f"{statistics.mean(each.caught_before for each in trials):.1%}",
        f"{statistics.mean(each.caught_after for each in trials):.1%}",
        f"{statistics.median(times):.0f}, {max(times):.0f}",
    ]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000)
    groups: dict[str, list[Trial]] = defaultdict(list)
    with multiprocessing.Pool() as pool:
        for number, trial in enumerate(pool.imap(try_match, range(parser.parse_args().matches))):
            if not trial.verdict.possible:
                print(f"Match {number} was refused: {trial.verdict.reason}", flush=True)
            if number % 500 == 499:
                print(f"{number + 1} matches played", file=sys.stderr)
            at_table = [f"tables of {trial.seats}", "all tables"] if trial.seats > 2 else []
            for name in [trial.kind, *at_table]:
                groups[name].append(trial)
    print("| Play | Matches | Refused | Not checked | Before | After | Median and slowest ms |")
    for name, trials in sorted(groups.items()):
        print(row(name, trials))


if __name__ == "__main__":
    main()
