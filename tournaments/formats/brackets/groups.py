"""Seeding a bracket from groups, so that group mates meet as late as they can.

Only players with the same place in their groups trade seeds. What counts is the fewest group mates
who could meet in round 1, then in round 2 and so on, and last the least change to the seeds.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import comb
from random import Random
from typing import NamedTuple

from tournaments.formats.brackets.shape import rounds_for, seed_order

REACH = 16
"""The furthest that one swap moves a seed. Neighbouring seeds are far apart in a bracket."""

SWAPS_WEIGHED = 30_000
"""After so many, the search parts group mates in round 1 and does no more."""


class Qualifier(NamedTuple):
    badge: int
    group: int
    place: int


@lru_cache(maxsize=8)
def keep_groups_apart(qualifiers: tuple[Qualifier, ...]) -> tuple[int, ...]:
    """Takes them best first, and gives their badges by seed."""
    draw = _Draw(qualifiers)
    # Group winners move only for what the others cannot do alone.
    draw.improve(from_place=2)
    draw.improve(from_place=1)
    return tuple(qualifiers[player].badge for player in draw.seated)


class _Draw:
    """Seeds count from 0, and a player is known by the seed that their rank gave them."""

    def __init__(self, qualifiers: Sequence[Qualifier]) -> None:
        size, self.rounds = len(qualifiers), rounds_for(len(qualifiers))
        self.groups = [each.group for each in qualifiers]
        self.places = [each.place for each in qualifiers]
        self.seated = list(range(size))
        line = {seed - 1: at for at, seed in enumerate(seed_order(self.rounds))}
        # The parts of the bracket that each seed is in: its first match, its second, and so on.
        self.parts = [[(n, line[s] >> n) for n in range(1, self.rounds)] for s in range(size)]
        self.mates = Counter((p, self.groups[s]) for s in range(size) for p in self.parts[s])
        # Each weight is more than all the lesser considerations can add up to.
        self.weights = [size**6 * size ** (2 * (self.rounds - n)) for n in range(self.rounds)]
        self.move_weights = [size**3 if place == 1 else 1 for place in self.places]
        self.excess: dict[int, int] = defaultdict(int)
        for ((number, _part), group), count in self.mates.items():
            self.excess[group] += self.weights[number] * comb(count, 2)
        for group, count in Counter(self.groups).items():
            self.excess[group] -= self._cost_if_spread_evenly(count)
        self.weighed = 0

    def _cost_if_spread_evenly(self, count: int) -> int:
        cost = 0
        for number in range(1, self.rounds):
            parts = 2 ** (self.rounds - number)
            each, fuller = divmod(count, parts)
            cost += self.weights[number] * (parts * comb(each, 2) + fuller * each)
        return cost

    def improve(self, *, from_place: int) -> None:
        """Swaps while that helps. From a dead end it swaps by lot, and keeps what is no worse."""
        rng, self.weighed = Random(0), 0
        free = [s for s, place in enumerate(self.places) if place >= from_place and self._near(s)]
        if not (free and any(self.excess.values())):
            return
        self._descend(free, from_place, [])
        while any(self.excess.values()) and self.weighed < SWAPS_WEIGHED:
            made: list[tuple[int, int]] = []
            change = 0
            crowded = [seed for seed in free if self.excess[self.groups[self.seated[seed]]]]
            for one in [rng.choice(crowded or free), *rng.choices(free, k=rng.randint(0, 3))]:
                made.append((one, rng.choice(self._near(one))))
                change += self._swap(*made[-1])
            shaken = self._with_mates(seed for pair in made for seed in pair)
            if change + self._descend(shaken, from_place, made) > 0:
                for pair in reversed(made):
                    self._swap(*pair)

    def _descend(self, seeds: Iterable[int], from_place: int, made: list[tuple[int, int]]) -> int:
        """Returns the change in cost, and adds its swaps to `made`."""
        change, to_try = 0, dict.fromkeys(seeds)
        while to_try:
            one, _none = to_try.popitem()
            is_settled = self.seated[one] == one and not self.excess[self.groups[one]]
            if is_settled or self.places[one] < from_place:
                continue
            if self.weighed > SWAPS_WEIGHED and not self._opens_against_a_mate(one):
                continue
            gain, other = min(((self._weigh(one, s), s) for s in self._near(one)), default=(0, one))
            if gain < 0:
                change += self._swap(one, other)
                made.append((one, other))
                to_try |= dict.fromkeys(self._with_mates((one, other)))
        return change

    def _opens_against_a_mate(self, seed: int) -> bool:
        return self.mates[self.parts[seed][0], self.groups[self.seated[seed]]] > 1

    def _near(self, seed: int) -> list[int]:
        around = range(max(0, seed - REACH), min(len(self.places), seed + REACH + 1))
        return [s for s in around if s != seed and self.places[s] == self.places[seed]]

    def _with_mates(self, seeds: Iterable[int]) -> list[int]:
        groups = {self.groups[self.seated[seed]] for seed in seeds}
        return [seed for seed, player in enumerate(self.seated) if self.groups[player] in groups]

    def _weigh(self, one: int, other: int) -> int:
        self.weighed += 1
        a, b = self.seated[one], self.seated[other]
        moved = self.move_weights[one] * 2 * (one - other) * (a - b)  # In squared distances.
        if self.groups[a] == self.groups[b]:
            return moved
        return moved + self._joining(one, other) + self._joining(other, one)

    def _joining(self, start: int, end: int) -> int:
        """What it costs their group that the player at `start` moves to `end`."""
        group, mates = self.groups[self.seated[start]], self.mates
        return sum(
            self.weights[old[0]] * (mates.get((new, group), 0) - mates[old, group] + 1)
            for old, new in zip(self.parts[start], self.parts[end], strict=True)
            if old != new
        )

    def _swap(self, one: int, other: int) -> int:
        change = self._weigh(one, other)
        for start, end in ((one, other), (other, one)):
            group = self.groups[self.seated[start]]
            self.excess[group] += self._joining(start, end)
            self.mates.subtract((part, group) for part in self.parts[start])
            self.mates.update((part, group) for part in self.parts[end])
        self.seated[one], self.seated[other] = self.seated[other], self.seated[one]
        return change
