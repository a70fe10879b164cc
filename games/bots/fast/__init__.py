"""A fast path for duels with the commonest dice, compiled with numba where that is installed.

This module only says what fits. `games.bots.fast.duel` plays it, and is slow to import.
"""

from importlib.util import find_spec

from games.bots.fast.layout import ROW
from games.engine import Die
from games.engine.rules import Rules
from games.engine.sides import Sides

_PLAYED = frozenset("psz")  # Poison, Shadow and Speed.
_SPENT = frozenset("cfw")  # Chance, Focus and Slow do nothing once the initiative is settled.


def has_numba() -> bool:
    """Without it, the fast path is no faster than the engine."""
    return find_spec("numba") is not None


def fits(rules: Rules, sides: Sides, *, opening: bool = False) -> bool:
    """Whether the fast path can play on from here, or with `opening` from the opening roll."""
    known = _PLAYED if opening else _PLAYED | _SPENT
    return (
        rules.variant.head_to_head
        and not rules.options
        and all(
            len(side.dice) <= ROW
            and not (side.special.bars or side.special.immune_to)
            and not (opening and side.special.goes_last)
            and all(_is_simple(die, known) for die in side.dice)
            for side in sides
        )
    )


def _is_simple(die: Die, known: frozenset[str]) -> bool:
    shape = die.shape
    return die.skills.codes <= known and all(shape.halves) and not (die.dizzy or shape.wildcard)
