"""Points and distances, in whole thousandths of an inch so that every comparison is exact."""

from math import hypot, isqrt
from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from games.engine.errors import Unreadable
from games.engine.reading import as_list

INCH = 1000
FOOT = 12 * INCH
DIAMETER = 2250
RADIUS = DIAMETER // 2
REACH = DIAMETER + INCH  # Between the centres of two discs whose edges are an inch apart.
_LONGEST_INCHES = 1000


class Point(NamedTuple):
    """From the table's left edge, and from its far edge."""

    x: int
    y: int

    def as_json(self) -> list[int | float]:
        return [inches(self.x), inches(self.y)]


def inches(length: int) -> int | float:
    return length // INCH if length % INCH == 0 else length / INCH


def read_length(value: object, key: str) -> int:
    """A number of inches from outside, to the nearest thousandth."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise Unreadable(_("“%(key)s” must be given in inches, as a number.") % {"key": key})
    if not -_LONGEST_INCHES <= value <= _LONGEST_INCHES:
        raise Unreadable(_("“%(key)s” is far beyond any table.") % {"key": key})
    return round(value * INCH)


def read_point(value: object, key: str) -> Point:
    pair = as_list(value, key)
    if len(pair) != 2:
        raise Unreadable(_("“%(key)s” must be two numbers: across and down.") % {"key": key})
    return Point(read_length(pair[0], key), read_length(pair[1], key))


def squared_distance(a: Point, b: Point) -> int:
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2


def distance(a: Point, b: Point) -> float:
    """For showing and for steering. The rules compare squares instead."""
    return hypot(a.x - b.x, a.y - b.y)


def within(a: Point, b: Point, length: int) -> bool:
    return squared_distance(a, b) <= length * length


def passes_closer(start: Point, end: Point, point: Point, length: int) -> bool:
    """Whether some of the straight path is nearer than `length` to `point`."""
    dx, dy = end.x - start.x, end.y - start.y
    px, py = point.x - start.x, point.y - start.y
    along, whole = px * dx + py * dy, dx * dx + dy * dy
    if along <= 0:
        return px * px + py * py < length * length
    if along >= whole:
        return squared_distance(end, point) < length * length
    return (px * dy - py * dx) ** 2 < length * length * whole


def toward(start: Point, end: Point, length: int) -> Point:
    """The point `length` along the path, rounded toward its start, or its end if that is nearer."""
    squared = squared_distance(start, end)
    if squared <= length * length:
        return end
    whole = isqrt(squared - 1) + 1
    return Point(
        start.x + _share(end.x - start.x, length, whole),
        start.y + _share(end.y - start.y, length, whole),
    )


def _share(offset: int, part: int, whole: int) -> int:
    size = abs(offset) * part // whole
    return size if offset >= 0 else -size
