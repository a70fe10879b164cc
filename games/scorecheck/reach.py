"""Adds up every way that the dice can fall, as a grid of bits with one for each pair of scores.

The grid is one large integer, so giving a die one fate in every round at once is a single shift.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from games.scorecheck.fates import Fates
from games.scorecheck.plan import Letter, Plan

Pair = tuple[int, int]  # Both scores, in half points.
Grids = dict[int, int]  # A grid for each combination of the flags below.

_FIRST_HAS_DICE, _SECOND_HAS_DICE, _MAY_STALL = 1, 2, 4
# While both sides have ordinary dice, the highest face can always make a Power attack.
_ROUND_IS_OVER = (
    _FIRST_HAS_DICE,
    _SECOND_HAS_DICE,
    _FIRST_HAS_DICE | _MAY_STALL,
    _SECOND_HAS_DICE | _MAY_STALL,
    _FIRST_HAS_DICE | _SECOND_HAS_DICE | _MAY_STALL,
)


@dataclass(frozen=True, slots=True)
class Frame:
    """The scores that a grid has room for. A row is the first score, and a column the second."""

    rows: range
    columns: range

    @classmethod
    def around(cls, first: Plan, second: Plan) -> "Frame":
        def room(own: Plan, rival: Plan) -> range:
            low, high = map(sum, zip(own.span("to_owner"), rival.span("to_rival"), strict=True))
            return range(low, high + 1)

        return cls(room(first, second), room(second, first))

    @property
    def row_bytes(self) -> int:
        return len(self.columns) // 8 + 1

    @property
    def size_in_bytes(self) -> int:
        return len(self.rows) * self.row_bytes

    def distance(self, down: int, across: int) -> int:
        return down * self.row_bytes * 8 + across


@dataclass(frozen=True, slots=True)
class Reach:
    """The pairs of scores on which a round can end."""

    frame: Frame
    grid: bytes

    def __contains__(self, pair: Pair) -> bool:
        first, second = pair
        if first not in self.frame.rows or second not in self.frame.columns:
            return False
        return bool(self._row(first) >> (second - self.frame.columns.start) & 1)

    def around(self, second: int) -> Iterator[Pair]:
        """For each first score, the pairs whose second score is closest below and above this."""
        start = self.frame.columns.start
        column = min(max(second - start, 0), len(self.frame.columns))
        for first in self.frame.rows:
            above, below = divmod(self._row(first), 1 << column)
            if below:
                yield first, start + below.bit_length() - 1
            if above:
                yield first, start + column + (above & -above).bit_length() - 1

    def _row(self, first: int) -> int:
        width = self.frame.row_bytes
        start = (first - self.frame.rows.start) * width
        return int.from_bytes(self.grid[start : start + width], "little")


def find_reach(frame: Frame, first: Plan, second: Plan) -> Reach:
    grids = {0: 1 << frame.distance(-frame.rows.start, -frame.columns.start)}
    grids = _Adder(frame, is_first=True).add_side(grids, first)
    grids = _Adder(frame, is_first=False).add_side(grids, second)
    ended = 0
    for flags in _ROUND_IS_OVER:
        ended |= grids.get(flags, 0)
    return Reach(frame, ended.to_bytes(frame.size_in_bytes, "little"))


@dataclass(frozen=True, slots=True)
class _Adder:
    """Adds one side's dice to the grids."""

    frame: Frame
    is_first: bool

    def add_side(self, grids: Grids, plan: Plan) -> Grids:
        if plan.distinct_sizes:
            grids = self._add_distinct_letters(grids, plan.letters)
        else:
            for letter in plan.letters:
                grids = _union(*(self._add_dice(grids, dice) for dice in letter.values()))
        return self._add_dice(grids, plan.free_dice)

    def _add_distinct_letters(self, grids: Grids, letters: list[Letter]) -> Grids:
        """Offer each size to at most one letter, keeping track of the letters that have one."""
        by_sized: dict[frozenset[int], Grids] = {frozenset(): grids}
        for size in sorted({size for letter in letters for size in letter}):
            for sized, before in list(by_sized.items()):
                for index, letter in enumerate(letters):
                    if index not in sized and size in letter:
                        after = self._add_dice(before, letter[size])
                        by_sized[sized | {index}] = _union(by_sized.get(sized | {index}, {}), after)
        return by_sized.get(frozenset(range(len(letters))), {})

    def _add_dice(self, grids: Grids, dice: list[Fates]) -> Grids:
        has_dice = _FIRST_HAS_DICE if self.is_first else _SECOND_HAS_DICE
        for fates in dice:
            after: Grids = defaultdict(int)
            for to_owner, to_rival, on_table, stalls in fates:
                move = (to_owner, to_rival) if self.is_first else (to_rival, to_owner)
                shift = self.frame.distance(*move)
                raised = has_dice * on_table | _MAY_STALL * stalls
                for flags, grid in grids.items():
                    after[flags | raised] |= grid << shift if shift >= 0 else grid >> -shift
            grids = after
        return grids


def _union(*many: Grids) -> Grids:
    joined: Grids = defaultdict(int)
    for grids in many:
        for flags, grid in grids.items():
            joined[flags] |= grid
    return joined
