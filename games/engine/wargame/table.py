"""The table's size and terrain."""

from math import ceil, sqrt
from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from games.engine.errors import Illegal
from games.engine.reading import Json, as_list, as_object, optional
from games.engine.wargame.geometry import DIAMETER, FOOT, RADIUS, Point, inches, read_length
from games.engine.wargame.terrain import Terrain, read_terrain

SHORTEST_SIDE = 1 * FOOT
LONGEST_SIDE = 12 * FOOT
MAX_TERRAIN = 40


class Table(NamedTuple):
    width: int = 3 * FOOT
    depth: int = 3 * FOOT
    terrain: tuple[Terrain, ...] = ()

    def holds(self, centre: Point) -> bool:
        """Whether a disc here is wholly on the table."""
        x, y = centre
        return RADIUS <= x <= self.width - RADIUS and RADIUS <= y <= self.depth - RADIUS

    @property
    def capacity(self) -> int:
        """How many fighters are sure to find room, however the earlier ones are placed.

        Each fighter denies other centres a circle of one diameter's radius. Circles that cover a
        rectangle cover no more than their inscribed hexagons apiece (L. Fejes Tóth). Terrain counts
        as the circles that would cover it.
        """
        hexagon, square_side = 1.5 * sqrt(3) * DIAMETER**2, sqrt(2) * DIAMETER
        room = int((self.width - DIAMETER) * (self.depth - DIAMETER) / hexagon)
        for piece in self.terrain:
            _corner, width, depth = piece.bounds
            room -= ceil((width + DIAMETER) / square_side) * ceil((depth + DIAMETER) / square_side)
        return max(room, 0)

    def check(self) -> None:
        if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in (self.width, self.depth)):
            message = _("Each side of the table must be from %(least)d to %(most)d inches.")
            raise Illegal(message % {"least": inches(SHORTEST_SIDE), "most": inches(LONGEST_SIDE)})
        if len(self.terrain) > MAX_TERRAIN:
            message = _("A table may have at most %(most)d pieces of terrain.")
            raise Illegal(message % {"most": MAX_TERRAIN})
        for number, piece in enumerate(self.terrain, 1):
            right, bottom = piece.bounds.opposite
            if min(piece.bounds.corner) < 0 or right > self.width or bottom > self.depth:
                message = _("Piece %(number)d of the terrain is not wholly on the table.")
                raise Illegal(message % {"number": number})

    def as_json(self) -> Json:
        terrain = [piece.as_json() for piece in self.terrain]
        return {"width": inches(self.width), "depth": inches(self.depth), "terrain": terrain}


def read_table(value: object) -> Table:
    written = as_object(value, "table")
    pieces = as_list(optional(written, "terrain", []), "terrain", most=MAX_TERRAIN)
    return Table(
        read_length(written.get("width"), "width"),
        read_length(written.get("depth"), "depth"),
        tuple(map(read_terrain, pieces)),
    )
