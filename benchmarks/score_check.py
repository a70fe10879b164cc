"""How long the score check takes for a new pair of fighters, and for one that it has seen."""

import random
import statistics
import time
from fractions import Fraction

from fighters.catalogue import read_catalogue
from games.scorecheck import ScoreCheck, check_scores
from games.scorecheck.lineups import Contender

SCORES = (Fraction(42), Fraction(20))


def timed(first: Contender, second: Contender) -> tuple[float, ScoreCheck]:
    start = time.process_time()
    verdict = check_scores(first, second, SCORES)
    return (time.process_time() - start) * 1000, verdict


def main() -> None:
    fighters = [(fighter.name, fighter.recipe) for fighter in read_catalogue()]
    rivals = random.Random(1).sample(fighters, len(fighters))
    new, seen = [], []
    for first, second in zip(fighters, rivals, strict=True):
        milliseconds, verdict = timed(first, second)
        if verdict.checked:
            new.append(milliseconds)
        if verdict.checked and verdict.possible:
            seen.append(timed(first, second)[0])
    print(f"{len(new)} of {len(fighters)} pairs could be checked")
    print(f"new pair: median {statistics.median(new):.2f} ms, slowest {max(new):.0f} ms")
    print(f"possible scores of a pair seen before: median {statistics.median(seen):.3f} ms")


if __name__ == "__main__":
    main()
