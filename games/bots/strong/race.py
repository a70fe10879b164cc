"""Finds the best of several choices by trying them all, and dropping the laggards early."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Choice = TypeVar("Choice")
Trial = Callable[[Choice, int, int], float]  # The total reward from so many tries, with a seed.


def race(choices: Sequence[Choice], trial: Trial[Choice], tries: int, seed: int) -> list[Choice]:
    """The choices, best first, from about `tries` in all. Level ones keep their order.

    This is sequential halving: each heat has an equal share of the tries, and half of the field
    goes on to the next. All in a heat get the same seed, so that luck cancels out.
    """
    heats = (len(choices) - 1).bit_length()
    field, dropped = list(range(len(choices))), list[int]()
    totals = [0.0] * len(choices)
    for _heat in range(heats):
        count = max(1, tries // (heats * len(field)))
        for index in field:
            totals[index] += trial(choices[index], count, seed)
        seed += count
        field.sort(key=lambda index: (-totals[index], index))
        half = (len(field) + 1) // 2
        field, dropped = field[:half], field[half:] + dropped
    return [choices[index] for index in field + dropped]
