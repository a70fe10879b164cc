"""Seating for the `tables` format, beside seating by lot.

python -m benchmarks.seating

A repeat is an earlier meeting of two players who sit together. Times are CPU seconds.
"""

import sys
import time
from random import Random

from tournaments.formats.multiplayer.seats import Acquaintance, Seating, seat_players, table_sizes

# Players, the size of a table, and the number of seatings.
FIELDS = ((13, 5, 3), (32, 4, 6), (64, 8, 5), (300, 5, 10), (4096, 4, 6))


def run_event(players: int, size: int, seatings: int, *, by_lot: bool) -> tuple[int, float]:
    """The repeats over the whole event, and the time of its slowest seating."""
    sizes = table_sizes(players, size, range(3, 9))
    earlier: Seating = []
    repeats, slowest = 0, 0.0
    for number in range(seatings):
        met, start = Acquaintance(earlier), time.process_time()
        known = Acquaintance() if by_lot else met
        tables = seat_players(range(players), sizes, known, Random(number))
        slowest = max(slowest, time.process_time() - start)
        repeats += met.repeats(tables)
        earlier += tables
    return repeats, slowest


def main() -> None:
    for field in FIELDS:
        repeats, slowest = run_event(*field, by_lot=False)
        chance, _time = run_event(*field, by_lot=True)
        sys.stdout.write(
            "{} players, {} a table, {} seatings: ".format(*field)
            + f"{repeats} repeats ({chance} by lot), slowest {slowest:.2f} s\n"
        )


if __name__ == "__main__":
    main()
