"""Sets of reachable sums, kept as the bits of an integer so that no subsets need listing."""

from collections.abc import Iterable, Iterator, Mapping

from games.engine.dice import Die


def bits_of(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits


def shifted(bits: int, amounts: Iterable[int], sign: int = 1) -> int:
    """Every member of `bits` plus (or, with a sign of -1, minus) any one of `amounts`."""
    reached = 0
    for amount in amounts:
        step = amount * sign
        reached |= bits << step if step >= 0 else bits >> -step
    return reached


def loans(die: Die) -> list[int]:
    """The points that turning this die down can free."""
    return [die.value - value for value in die.lower_values]


def fire_totals(lenders: Iterable[Die]) -> int:
    """Every total that these dice can lend together, 0 included."""
    totals = 1
    for die in lenders:
        totals |= shifted(totals, loans(die))
    return totals


def subsets_reaching(dice: Mapping[int, Die], goals: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each non-empty choice of dice whose values add up to a goal, with that total.

    No branch is entered unless it leads to an answer, so the work follows the number found.
    """
    values = [(index, die.value) for index, die in dice.items()]
    hopeful = [goals]  # For each place, the running totals that the dice from there can complete.
    for _index, value in reversed(values):
        hopeful.append(hopeful[-1] | hopeful[-1] >> value)
    hopeful.reverse()
    stack: list[tuple[int, tuple[int, ...], int]] = [(0, (), 0)] if hopeful[0] & 1 else []
    while stack:
        start, chosen, total = stack.pop()
        if chosen and goals >> total & 1:
            yield chosen, total
        for place in range(start, len(values)):
            index, value = values[place]
            if hopeful[place + 1] >> (total + value) & 1:
                stack.append((place + 1, (*chosen, index), total + value))
