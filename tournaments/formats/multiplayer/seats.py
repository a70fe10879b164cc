"""Who sits with whom: tables of nearly one size, with as few old opponents as can be found."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice, permutations
from random import Random

from tournaments.formats.history import Badge

Seating = list[list[Badge]]

EXACT_UP_TO = 12  # Players. Beyond that there are too many seatings to try them all.
PATIENCE = 1500  # Swaps without a better seating, before the search gives up.
SWAPS_WEIGHED = 48
BOLDNESS = 0.1  # The chance of making a swap that adds one repeat, to get out of a dead end.
RESTING_SWAPS = 4  # A player who has moved stays put for this long, so that the search moves on.


class Acquaintance:
    """How often each two players have shared a table."""

    def __init__(self, tables: Iterable[Sequence[Badge]] = ()) -> None:
        self._met: dict[Badge, Counter[Badge]] = defaultdict(Counter)
        for table in tables:
            for one, other in permutations(table, 2):
                self._met[one][other] += 1

    def known_to(self, player: Badge, table: Iterable[Badge]) -> int:
        met = self._met[player]
        return sum(met.get(other, 0) for other in table)

    def repeats(self, seating: Iterable[Sequence[Badge]]) -> int:
        """Each earlier meeting of two who sit together counts once."""
        return sum(self._met[a][b] for table in seating for a, b in combinations(table, 2))


def table_sizes(players: int, wanted: int, allowed: range) -> list[int]:
    """Largest first, and empty if the field cannot be seated. A near tie goes to smaller tables."""
    counts = [n for n in range(1, players + 1) if n * allowed[0] <= players <= n * allowed[-1]]
    if not counts:
        return []
    tables = min(counts, key=lambda n: (abs(Fraction(players, n) - wanted), -n))
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def seat_players(
    players: Iterable[Badge], sizes: Sequence[int], met: Acquaintance, rng: Random
) -> Seating:
    """Each table in seat order, which is by lot."""
    order = sorted(players)
    rng.shuffle(order)
    if len(order) <= EXACT_UP_TO:
        seating = _best_of_all(order, sizes, met)
    else:
        queue = iter(order)
        seating = _improved([list(islice(queue, size)) for size in sizes], met, rng)
    return [rng.sample(table, len(table)) for table in seating]


def _best_of_all(players: Sequence[Badge], sizes: Sequence[int], met: Acquaintance) -> Seating:
    tables: Seating = [[] for _size in sizes]
    best: Seating = []
    fewest = met.repeats([players]) + 1

    def place(index: int, repeats: int) -> None:
        nonlocal best, fewest
        if repeats >= fewest:
            return
        if index == len(players):
            best, fewest = [list(table) for table in tables], repeats
            return
        for table in _with_room(tables, sizes):
            added = met.known_to(players[index], table)
            table.append(players[index])
            place(index + 1, repeats + added)
            table.pop()

    place(0, 0)
    return best


def _with_room(tables: Seating, sizes: Sequence[int]) -> Iterator[list[Badge]]:
    """Empty tables of one size are all alike, so only the first of them is offered."""
    empty_sizes = set()
    for table, size in zip(tables, sizes, strict=True):
        if table and len(table) < size:
            yield table
        elif not table and size not in empty_sizes:
            empty_sizes.add(size)
            yield table


def _improved(tables: Seating, met: Acquaintance, rng: Random) -> Seating:
    """A tabu search: move somebody who knows a tablemate, even when that is no better at first."""
    table_of = {player: table for table in tables for player in table}
    players = list(table_of)
    troubled = {player for player in players if met.known_to(player, table_of[player])}
    repeats = fewest = met.repeats(tables)
    best = [list(table) for table in tables]
    moved_at: dict[Badge, int] = {}
    step = last_gain = 0

    def change(one: Badge, other: Badge) -> int:
        here, there = table_of[one], table_of[other]
        after = met.known_to(one, there) + met.known_to(other, here)
        before = met.known_to(one, here) + met.known_to(other, there)
        return after - before - 2 * met.known_to(one, [other])

    while troubled and step - last_gain < PATIENCE:
        step += 1
        one = rng.choice(sorted(troubled))
        swaps = {
            other: change(one, other)
            for other in rng.sample(players, min(SWAPS_WEIGHED, len(players)))
            if table_of[other] is not table_of[one] and moved_at.get(other, 0) <= step
        }
        if not swaps:
            continue
        other = min(swaps, key=swaps.__getitem__)
        if swaps[other] > 0 and rng.random() > BOLDNESS / swaps[other]:
            continue
        here, there = table_of[one], table_of[other]
        here[here.index(one)], there[there.index(other)] = other, one
        table_of[one], table_of[other] = there, here
        moved_at[one] = moved_at[other] = step + RESTING_SWAPS
        troubled.difference_update(here, there)
        troubled.update(each for each in here + there if met.known_to(each, table_of[each]))
        repeats += swaps[other]
        if repeats < fewest:
            best, fewest, last_gain = [list(table) for table in tables], repeats, step
    return best
