"""Searches for a way to deal a table's dice out, so that every seat gets exactly its points.

The grid that serves a duel would need a dimension for each seat. So the dice are dealt one at a
time, to many part-made deals at once. A deal is dropped once the dice to come cannot make up some
seat's points, or the total. If too many are left, only the likeliest go on, and then finding
nothing proves nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.scorecheck.closings import Closing
from games.scorecheck.fates import Fate, Fates
from games.scorecheck.plan import Plan

# A deal is a row: the half points still owed to each seat, their total, and then these.
_UNMET = -2  # A bit for each of the closing's demands that no die has met yet.
_SIZE = -1  # Among dice that share a swing letter, which size the first one took. Otherwise 0.
Rows = NDArray[np.int32]

_OVERHEAD = 100  # Handling a batch at all costs as much as this many deals.
_LEAST_CHANCE = 1e-30  # So that what is merely unlikely never rounds to impossible.
_Group = tuple[int, list[list[Fates]]]  # An owner, and for each size the dice that share it.


@dataclass(slots=True)
class Allowance:
    """The work that may still be done, counted in deals looked at."""

    left: int

    def spend(self, deals: int) -> bool:
        self.left -= deals
        return self.left >= 0


class _Outlook(NamedTuple):
    """What the dice to come can do, for each value of a deal's size."""

    chances: NDArray[np.float32]  # By size, seat or total, and points, were they dealt at random.
    meets: NDArray[np.int32]


class _Layer(NamedTuple):
    """Every way to deal one die."""

    sizes: NDArray[np.int32]  # The size that a deal must have for each.
    moves: Rows  # The points that it pays, the demands that it meets, and the size after it.
    after: _Outlook


class Dealer:
    """All of a table's dice, for one way of closing the round."""

    def __init__(self, plans: Sequence[Plan], closing: Closing) -> None:
        self.closing, self.seats = closing, len(plans)
        low, high = _span(plans)
        # The first and last places stay empty, and stand for everything beyond them.
        self.zero, self.width = 1 - low, high - low + 3
        self.stall = 1 << self.seats
        self.demands = sum(1 << seat for seat in closing.standing)
        self.demands += self.stall * closing.needs_stall
        self.outlook = self._blank(1)
        self.outlook.chances[..., self.zero] = 1
        self.layers: list[_Layer] = []
        for owner, sizes in reversed(list(_groups(plans))):
            dice = list(zip(*sizes, strict=True))
            for place, fates in reversed(list(enumerate(dice))):
                self._put_first(owner, fates, opens=place == 0, closes=place == len(dice) - 1)

    @staticmethod
    def cost(plans: Sequence[Plan]) -> int:
        """Of making one, in an allowance's units."""
        low, high = _span(plans)
        fates = sum(len(each) for plan in plans for each in plan.every_fates())
        return fates * (20 + (high - low) * len(plans) // 400)

    def search(self, points: Sequence[int], breadth: int, allowance: Allowance) -> bool | None:
        """Whether a deal gives these points. None if the breadth or the allowance was too small."""
        if max(map(abs, points)) > self.width:
            return False
        start = np.array([[*points, sum(points), self.demands, 0]], np.int32)
        deals, is_whole = self._likeliest(start, self.outlook, breadth)
        for sizes, moves, after in self.layers:
            if not len(deals):
                break
            which, how = np.nonzero(deals[:, _SIZE, None] == sizes)
            if not allowance.spend(len(which) + _OVERHEAD):
                return None
            before, made = deals[which], moves[how]
            deals = before - made
            deals[:, _UNMET] = before[:, _UNMET] & ~made[:, _UNMET]
            deals[:, _SIZE] = made[:, _SIZE]
            deals, kept_all = self._likeliest(deals, after, breadth)
            is_whole &= kept_all
        return True if len(deals) else False if is_whole else None

    def _likeliest(self, deals: Rows, outlook: _Outlook, breadth: int) -> tuple[Rows, bool]:
        """The different deals that can still work out, and whether there was room for them all."""
        sizes = deals[:, _SIZE]
        places = (deals[:, :_UNMET] + self.zero).clip(0, self.width - 1)
        chances = outlook.chances[sizes[:, None], np.arange(self.seats + 1), places]
        likelihood = chances.prod(axis=1, dtype=np.float64)
        likelihood[deals[:, _UNMET] & ~outlook.meets[sizes] != 0] = 0
        alive = np.flatnonzero(likelihood)
        deals = deals[alive[np.lexsort((*deals[alive].T, -likelihood[alive]))]]
        is_new = np.ones(len(deals), bool)
        is_new[1:] = (deals[1:] != deals[:-1]).any(axis=1)
        deals = deals[is_new]
        return deals[:breadth], len(deals) <= breadth

    def _put_first(
        self, owner: int, by_size: Sequence[Fates], *, opens: bool, closes: bool
    ) -> None:
        """Add a die ahead of the others. It may be the first or the last of its swing letter."""
        after, before = self.outlook, self._blank(1 if opens else len(by_size))
        sizes, moves = [], []
        for size, fates in enumerate(by_size):
            old, new = 0 if opens else size, 0 if closes else size
            for takers, points, meets in filter(None, (self._way(owner, f) for f in sorted(fates))):
                gets = np.zeros((self.seats + 1, 1), np.float32)
                gets[list(takers)], gets[-1] = 1 / len(takers), 1
                rest = after.chances[new]
                paid = gets * np.roll(rest, points, axis=1) + (1 - gets) * rest
                before.chances[old] += paid / (len(fates) * (len(by_size) if opens else 1))
                before.meets[old] |= meets | after.meets[new]
                for taker in takers:
                    sizes.append(old)
                    shares = (points * (seat == taker) for seat in range(self.seats))
                    moves.append((*shares, points, meets, new))
        np.maximum(before.chances, _LEAST_CHANCE, out=before.chances, where=before.chances > 0)
        rows = np.array(moves, np.int32).reshape(-1, self.seats + 3)
        self.layers.insert(0, _Layer(np.array(sizes, np.int32), rows, after))
        self.outlook = before

    def _way(self, owner: int, fate: Fate) -> tuple[tuple[int, ...], int, int] | None:
        """Who may get a fate's points, how many, and the demands that it meets."""
        if fate.on_table:
            meets = 1 << owner | self.stall * fate.stalls
            return ((owner,), fate.to_owner, meets) if owner in self.closing.may_stand else None
        takers = self.closing.captors[owner] if fate.to_rival else (owner,)
        return (takers, fate.to_rival, 0) if takers else None

    def _blank(self, sizes: int) -> _Outlook:
        chances = np.zeros((sizes, self.seats + 1, self.width), np.float32)
        return _Outlook(chances, np.zeros(sizes, np.int32))


def _span(plans: Sequence[Plan]) -> tuple[int, int]:
    """Bounds on any sum of the dice's points."""
    spans = [plan.span(to) for plan in plans for to in ("to_owner", "to_rival")]
    return sum(low for low, _high in spans), sum(high for _low, high in spans)


def _groups(plans: Sequence[Plan]) -> Iterator[_Group]:
    """Seat by seat, so that a seat whose prey are all dealt must have its points by then."""
    for owner, plan in enumerate(plans):
        yield from ((owner, [[fates]]) for fates in sorted(plan.free_dice, key=_flexibility))
        yield from ((owner, list(letter.values())) for letter in plan.letters)


def _flexibility(fates: Fates) -> tuple[int, int]:
    """Large dice of one size go first, which leaves the others to fill gaps."""
    return len(fates), -max(abs(fate.to_rival) for fate in fates)
