"""How the rating's time grows, for players who each play twenty matches."""

import random
import time

from tournaments.standings.rating import Duel, ratings

SIZES = (500, 2_000, 8_000)
MATCHES_A_PLAYER = 10  # Each match has two players.


def random_duels(players: int) -> list[Duel]:
    chance = random.Random(1)
    pairs = (chance.sample(range(players), 2) for _ in range(players * MATCHES_A_PLAYER))
    return [(winner, loser, 2, chance.randrange(2)) for winner, loser in pairs]


def milliseconds(duels: list[Duel]) -> float:
    start = time.process_time()
    ratings(duels)
    return (time.process_time() - start) * 1000


def main() -> None:
    for players in SIZES:
        duels = random_duels(players)
        best = min(milliseconds(duels) for _ in range(5))
        each = 1000 * best / len(duels)
        print(f"{players} players, {len(duels)} matches: {best:.0f} ms, {each:.1f} µs a match")


if __name__ == "__main__":
    main()
