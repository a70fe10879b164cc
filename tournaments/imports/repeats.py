"""Whether a file is an earlier one that has grown, or only shares some of its rows."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

A_FEW = 2  # So few rows could be a rematch, unless they are where they were.


class RowMark(NamedTuple):
    """A row that went in, without its names."""

    place: int  # Among the rows of its sheet.
    written: str  # A digest of its cells, which outlasts a player's change of name.
    players: str  # Their badge numbers.
    result: str
    details: str  # A digest of its time, meeting, scores and fighters, if it has any.
    match: int = 0


class Overlap:
    """An earlier sheet's marks, by the place that each has in this one."""

    def __init__(self, earlier: Sequence[RowMark], marks: Sequence[RowMark]) -> None:
        self.same: dict[int, RowMark] = {}
        self.edited: dict[int, RowMark] = {}
        self.gone = list(earlier)
        self._free = {mark.place: mark for mark in marks}
        self._shift = marks[0].place and marks[0].place - earlier[0].place  # Under another sheet.

    def in_place(self, into: dict[int, RowMark], fits: Callable[[RowMark, RowMark], object]) -> int:
        def find(old: RowMark) -> int | None:
            new = self._free.get(old.place + self._shift)
            return new.place if new and fits(old, new) else None

        return self._match(into, find)

    def anywhere(self, into: dict[int, RowMark], key: Callable[[RowMark], Hashable]) -> int:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for new in self._free.values() if self.gone else ():
            waiting[key(new)].append(new.place)
        return self._match(into, lambda old: own.popleft() if (own := waiting[key(old)]) else None)

    def _match(self, into: dict[int, RowMark], find: Callable[[RowMark], int | None]) -> int:
        left, self.gone = self.gone, []
        for old in left:
            if (place := find(old)) is None:
                self.gone.append(old)
            else:
                into[self._free.pop(place).place] = old
        return len(left) - len(self.gone)


def overlap(
    earlier: Sequence[RowMark],
    marks: Sequence[RowMark],
    *,
    told: bool = False,
    told_if_longer: bool = False,
) -> Overlap | None:
    """None if `marks` are of another sheet. Being `told` that it is the same takes less proof."""
    if not (earlier and marks):
        return None
    found = Overlap(earlier, marks)
    unmoved = found.in_place(
        found.same, lambda a, b: a.written == b.written or _says(a) == _says(b)
    )
    same = unmoved + found.anywhere(found.same, _says)
    same += found.anywhere(found.same, lambda mark: mark.written)
    # Somebody has added a column of times or of scores.
    filled_in = found.in_place(found.edited, lambda a, b: _says(a) == (b.players, b.result, ""))
    edited = filled_in + found.in_place(found.edited, lambda a, b: a.players == b.players)

    size = len(earlier)
    is_aligned, is_longer = unmoved + edited == size, len(marks) > size
    if size <= A_FEW:
        is_same_sheet = same == A_FEW or (is_aligned and unmoved > 0)
    else:
        is_same_sheet = size - same - filled_in <= max(1, size // 5)
    is_older_copy = unmoved == len(marks) >= A_FEW
    has_grown = is_aligned and is_longer and (told_if_longer or 2 * unmoved >= size)
    if not (is_same_sheet or is_older_copy or has_grown or (told and (same or is_aligned))):
        return None
    found.anywhere(found.edited, lambda mark: mark.players)
    found.in_place(found.edited, lambda a, b: set(a.players.split()) & set(b.players.split()))
    return found


def _says(mark: RowMark) -> tuple[str, str, str]:
    return mark.players, mark.result, mark.details
