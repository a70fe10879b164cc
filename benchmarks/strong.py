"""How often the strong bot beats the greedy one, and its CPU time for a move.

python -m benchmarks.strong [MIRROR_MATCHES [MATCHES_WITH_SKILLS]]

Each match with skills is a mirror match of another tournament-legal fighter, so neither bot has
the better dice. The bots change seats after every match.
"""

import random
import sys
import time
from collections.abc import Sequence
from statistics import mean, quantiles

from fighters.catalogue import read_catalogue
from fighters.recipes import parse_recipe
from games.bots.registry import find_bot
from games.engine import Match, Phase, RandomDice
from games.lab.rates import Rate, in_figures, rate
from games.lab.study import Fighter

MIRROR = ("Mirror", "(6) (8) (10) (12) (20)")
MIRROR_SHARE_WANTED = 0.80
SECONDS_A_MOVE_ALLOWED = 0.100


def strong_wins(fighter: Fighter, seed: int, timings: list[float]) -> bool:
    rng, strong_seat = random.Random(seed), seed % 2
    match, dice = Match.start([fighter, fighter]), RandomDice(rng)
    while not match.over:
        seat, start = match.awaiting[0], time.process_time()
        decision = find_bot("strong" if seat == strong_seat else "greedy").decide(match, seat, rng)
        if seat == strong_seat and match.phase is Phase.MOVE:
            timings.append(time.process_time() - start)
        match = match.apply(seat, decision, dice)
    return match.game.winner == strong_seat


def measure(title: str, fighters: Sequence[Fighter]) -> tuple[Rate, float]:
    timings: list[float] = []
    wins = sum(strong_wins(fighter, seed, timings) for seed, fighter in enumerate(fighters))
    won = rate(wins, len(fighters))
    print(
        f"{title}: strong wins {in_figures(won)} of {len(fighters):,} matches. A move takes "
        f"{mean(timings) * 1000:.1f} ms on average, and 99% take under "
        f"{quantiles(timings, n=100)[-1] * 1000:.1f} ms.",
        flush=True,
    )
    return won, mean(timings)


def legal_fighters_with_skills(count: int) -> list[Fighter]:
    fighters = [
        (each.name, each.recipe)
        for each in read_catalogue()
        if each.tournament_legal and parse_recipe(each.recipe).skill_names
    ]
    return random.Random(1).sample(fighters, min(count, len(fighters)))


def main(mirror_matches: int = 1000, matches_with_skills: int = 100) -> int:
    strong_wins(MIRROR, 0, [])  # Loads the compiled code.
    mirror, seconds = measure(MIRROR[1], [MIRROR] * mirror_matches)
    skills, _seconds = measure("With skills", legal_fighters_with_skills(matches_with_skills))
    return int(
        mirror["chance"] < MIRROR_SHARE_WANTED
        or seconds > SECONDS_A_MOVE_ALLOWED
        or skills["low"] <= 0.5
    )


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
