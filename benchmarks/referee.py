"""How fast the referee is, in CPU time, so that a busy machine matters less.

python -m benchmarks.referee [FILE]

FILE holds game records, such as the basic conformance games. Without it, bots first play 120 games
between catalogue fighters who have only plain and swing dice.
"""

import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

from fighters.catalogue import read_catalogue
from fighters.recipes import Kind, parse_recipe
from games.bots.play import play_game
from games.engine import Side, must_attack, read_row, referee_game
from games.engine.jsonlines import parse_line, read_lines
from games.engine.reading import Json

MOVES_A_SECOND_WANTED = 30_000
SKILL_SEARCH_SECONDS_ALLOWED = 0.010
REPEATS = 15


def least_cpu_seconds(work: Callable[[], object]) -> float:
    timings = []
    for _repeat in range(REPEATS):
        start = time.process_time()
        work()
        timings.append(time.process_time() - start)
    return min(timings)


def basic_games() -> list[Json]:
    plain = [
        (fighter.name, fighter.recipe)
        for fighter in read_catalogue()
        if not fighter.special
        and all(
            die.kind in (Kind.PLAIN, Kind.SWING) and not die.skills
            for die in parse_recipe(fighter.recipe).dice
        )
    ]
    rng = random.Random(1)
    return [play_game(rng.sample(plain, 2), seed=seed, players=["random"]) for seed in range(120)]


def games_in(path: Path) -> list[Json]:
    with path.open("rb") as stream:
        return [parse_line(line) for _number, line in read_lines(stream)]


def moves_a_second(records: list[Json]) -> float:
    # An invalid game is not read to its end, so its moves would flatter the figure.
    valid = [record for record in records if referee_game(record).valid]
    moves = sum(len(played["moves"]) for record in valid for played in record["rounds"])
    print(f"{len(valid)} valid games, {moves:,} moves")
    return moves / least_cpu_seconds(lambda: [referee_game(record) for record in valid])


def skill_search_seconds() -> float:
    """The slower of proving that no Skill attack exists, and finding one that needs all 11 dice."""
    mine = Side(read_row(" ".join(["gk(20):17"] * 11)))
    out_of_reach, just_in_reach = (Side(read_row(f"(99,99):{face}")) for face in (188, 187))
    if must_attack(mine, out_of_reach) or not must_attack(mine, just_in_reach):
        raise SystemExit("The search gave a wrong answer.")
    return max(
        least_cpu_seconds(lambda: must_attack(mine, out_of_reach)),
        least_cpu_seconds(lambda: must_attack(mine, just_in_reach)),
    )


def main() -> int:
    speed = moves_a_second(games_in(Path(sys.argv[1])) if sys.argv[1:] else basic_games())
    search = skill_search_seconds()
    print(f"{speed:,.0f} moves refereed a second (wanted: {MOVES_A_SECOND_WANTED:,})")
    print(
        f"{search * 1000:.2f} ms to decide a Skill attack by 11 Stinger and Konstant dice "
        f"(allowed: {SKILL_SEARCH_SECONDS_ALLOWED * 1000:.0f})"
    )
    return int(speed < MOVES_A_SECOND_WANTED or search > SKILL_SEARCH_SECONDS_ALLOWED)


if __name__ == "__main__":
    sys.exit(main())
