"""Every size that a die can have when it is scored."""

from collections.abc import Iterator
from functools import lru_cache

from fighters.recipes import SWING_RANGES, DieRecipe, Kind

Halves = tuple[int, ...]  # One size, or two for a twin.

_LADDER = (1, 2, 4, 6, 8, 10, 12, 16, 20, 30)
_MOOD_SIZES = (1, 2, 4, 6, 8, 10, 12, 20, 30)


@lru_cache(maxsize=4096)
def final_sizes(die: DieRecipe, swing: int) -> frozenset[Halves]:
    """What a die can become in a round, if its swing letter started at `swing`."""
    waiting = [(halves, "B" in die.skills) for halves in _starting_sizes(die, swing)]
    seen = set(waiting)
    while waiting:
        for state in _changes(die, *waiting.pop()):
            if state not in seen:
                seen.add(state)
                waiting.append(state)
    return frozenset(halves for halves, _can_go_berserk in seen)


def _starting_sizes(die: DieRecipe, swing: int) -> list[Halves]:
    if die.kind is Kind.OPTION:
        return [(size,) for size in die.sizes]
    return [tuple(swing if isinstance(side, str) else side for side in die.sides)]


def _changes(die: DieRecipe, halves: Halves, can_go_berserk: bool) -> Iterator[tuple[Halves, bool]]:
    """One step at a time, in any order, which allows all that play does and a little more."""
    if can_go_berserk:
        yield _halved(halves), False
    if "k" in die.skills and "!" not in die.skills:
        return  # A Konstant die is never rerolled.
    if "!" in die.skills and die.kind is Kind.OPTION:
        yield from (((size,), can_go_berserk) for size in die.sizes)
    for swing in _new_swing_sizes(die):
        pairs = zip(die.sides, halves, strict=True)
        yield tuple(swing if side == die.letter else half for side, half in pairs), can_go_berserk
    if "h" in die.skills:
        yield tuple(map(_rung_below, halves)), can_go_berserk
    if "H" in die.skills:
        yield tuple(map(_rung_above, halves)), can_go_berserk


def _new_swing_sizes(die: DieRecipe) -> list[int]:
    if die.letter is None:
        return []
    return [
        size
        for size in SWING_RANGES[die.letter]
        if "!" in die.skills
        or ("?" in die.skills and size in _MOOD_SIZES)
        or ("&" in die.skills and size % 2 == 0)
    ]


def _halved(halves: Halves) -> Halves:
    """The first half rounds up and a twin's second rounds down."""
    return tuple((half + 1 - index) // 2 for index, half in enumerate(halves))


def _rung_below(size: int) -> int:
    return max((rung for rung in _LADDER if rung < size), default=size)


def _rung_above(size: int) -> int:
    return min((rung for rung in _LADDER if rung > size), default=size)
