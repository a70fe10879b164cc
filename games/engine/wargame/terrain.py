"""Things on the table that no fighter can stand on or pass through."""

from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from games.engine.errors import Unreadable
from games.engine.reading import Json, as_object
from games.engine.wargame.geometry import (
    RADIUS,
    Point,
    inches,
    passes_closer,
    read_length,
    read_point,
)


class Circle(NamedTuple):
    centre: Point
    radius: int

    @property
    def bounds(self) -> "Rectangle":
        corner = Point(self.centre.x - self.radius, self.centre.y - self.radius)
        return Rectangle(corner, 2 * self.radius, 2 * self.radius)

    def blocks(self, start: Point, end: Point) -> bool:
        """Whether a disc that slides along this path would overlap it. Touching is allowed."""
        return passes_closer(start, end, self.centre, self.radius + RADIUS)

    def as_json(self) -> Json:
        return {"shape": "circle", "at": self.centre.as_json(), "radius": inches(self.radius)}


class Rectangle(NamedTuple):
    corner: Point  # The far left one.
    width: int
    depth: int

    @property
    def bounds(self) -> "Rectangle":
        return self

    @property
    def opposite(self) -> Point:
        return Point(self.corner.x + self.width, self.corner.y + self.depth)

    def blocks(self, start: Point, end: Point) -> bool:
        """Whether a disc that slides along this path would overlap it. Touching is allowed."""
        if not self._spans_overlap(start, end, margin=RADIUS):
            return False
        (left, top), (right, bottom) = self.corner, self.opposite
        corners = [Point(x, y) for x in (left, right) for y in (top, bottom)]
        nearest = [
            Point(min(max(x, left), right), min(max(y, top), bottom)) for x, y in (start, end)
        ]
        if any(passes_closer(start, end, point, RADIUS) for point in corners + nearest):
            return True
        # That leaves a path right through the middle, which has corners on both of its sides.
        dx, dy = end.x - start.x, end.y - start.y
        turns = [dx * (y - start.y) - dy * (x - start.x) for x, y in corners]
        return min(turns) < 0 < max(turns) and self._spans_overlap(start, end, margin=0)

    def _spans_overlap(self, start: Point, end: Point, *, margin: int) -> bool:
        left, top = self.corner
        return (
            min(start.x, end.x) < left + self.width + margin
            and max(start.x, end.x) > left - margin
            and min(start.y, end.y) < top + self.depth + margin
            and max(start.y, end.y) > top - margin
        )

    def as_json(self) -> Json:
        size = {"width": inches(self.width), "depth": inches(self.depth)}
        return {"shape": "rectangle", "at": self.corner.as_json(), **size}


Terrain = Circle | Rectangle


def read_terrain(value: object) -> Terrain:
    written = as_object(value, "terrain")
    shape, at = written.get("shape"), read_point(written.get("at"), "at")
    if shape == "circle":
        return Circle(at, _extent(written, "radius"))
    if shape == "rectangle":
        return Rectangle(at, _extent(written, "width"), _extent(written, "depth"))
    raise Unreadable(_("The “shape” of terrain must be circle or rectangle."))


def _extent(written: Json, key: str) -> int:
    length = read_length(written.get(key), key)
    if length <= 0:
        raise Unreadable(_("The “%(key)s” of terrain must be more than 0.") % {"key": key})
    return length
