"""Who goes first."""

from collections.abc import Sequence
from math import inf

from games.engine.sides import Side


def initiative_key(side: Side) -> list[float]:
    """Lower is better. The final infinity makes any die beat having run out of dice."""
    if side.special.goes_last:
        return [inf, inf]
    return [*sorted([die.value for die in side.dice if not die.skills.skips_initiative]), inf]


def rank_initiative(sides: Sequence[Side]) -> tuple[int, ...]:
    """The indexes of the sides that have dice, best first. Ties keep the order given."""
    keyed = [(initiative_key(side), seat) for seat, side in enumerate(sides) if side.dice]
    return tuple([seat for _key, seat in sorted(keyed)])


def outright_leader(sides: Sequence[Side]) -> int | None:
    """The side that wins the initiative on its dice alone, or None if the best are tied."""
    keys = [initiative_key(side) for side in sides]
    best = min(keys)
    return keys.index(best) if keys.count(best) == 1 else None
