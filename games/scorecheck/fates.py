"""The ways in which one die can end a round, and what each adds to the two scores."""

from collections.abc import Iterator
from typing import NamedTuple

from fighters.recipes import WILDCARD_SIZE, DieRecipe, Kind
from games.scorecheck.lineups import Side
from games.scorecheck.sizes import final_sizes

WILDCARD_WORTH = 16
# Shadow, Queer, Konstant, Fire and Stealth: a die with one may be left with no Power attack.
_CAN_STALL = frozenset("sqkFd")


class Fate(NamedTuple):
    """Points are counted in halves, so that they are whole numbers."""

    to_owner: int = 0
    to_rival: int = 0
    on_table: bool = False
    stalls: bool = False  # With this die on the table, both players may have to pass.


Fates = frozenset[Fate]
OUT_OF_PLAY = Fate()


def fates_of(die: DieRecipe, swing: int, rival: Side) -> list[Fates]:
    """The fates of a die, and then those of a Rage die that was captured before it came back."""
    captured = frozenset(_captured(die, swing, rival))
    own = captured.union(_uncaptured(die, swing), [OUT_OF_PLAY] if "b" in die.skills else [])
    return [own, captured | {OUT_OF_PLAY}] if "G" in die.skills else [own]


def fates_with_no_attack(die: DieRecipe, swing: int, rival: Side) -> list[Fates]:
    """The fates of a die when the round ends on its first two turns, both passed."""
    return [frozenset(fate._replace(stalls=True) for fate in _uncaptured(die, swing))]


def _uncaptured(die: DieRecipe, swing: int) -> Iterator[Fate]:
    if "r" in die.skills:
        yield OUT_OF_PLAY
    if "`" in die.skills:
        yield Fate(on_table=True, stalls=True)
    stalls = not _CAN_STALL.isdisjoint(die.skills)
    for base in _bases(die, swing, by_value="v" in die.skills):
        yield Fate(to_owner=_points(die, base, captured=False), on_table=True, stalls=stalls)


def _captured(die: DieRecipe, swing: int, rival: Side) -> Iterator[Fate]:
    if rival.has("n"):
        yield OUT_OF_PLAY
    bases = _bases(die, swing, by_value="v" in die.skills)
    if rival.has("v"):
        bases |= _bases(die, swing, by_value=True)
    for base in bases:
        yield Fate(to_rival=_points(die, base, captured=True))


def _bases(die: DieRecipe, swing: int, *, by_value: bool) -> set[int]:
    if die.kind is Kind.WILDCARD:
        return set(range(1, WILDCARD_SIZE + 1)) if by_value else {WILDCARD_WORTH}
    sizes = final_sizes(die, swing)
    if not by_value:
        return set(map(sum, sizes))
    lowest = min(sum(half > 0 for half in halves) for halves in sizes)
    return set(range(lowest, max(map(sum, sizes)) + 1))


def _points(die: DieRecipe, base: int, *, captured: bool) -> int:
    if "n" in die.skills:
        return 0
    if "p" in die.skills:
        return -base if captured else -2 * base
    return 2 * base if captured else base
