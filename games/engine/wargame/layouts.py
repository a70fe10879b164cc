"""Ready-made terrain, stretched to fit any table. To add a layout, give it an entry below."""

from typing import NamedTuple

from brawlboard.core.errors import NotFound
from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from games.engine.wargame.geometry import Point
from games.engine.wargame.terrain import Circle, Rectangle, Terrain


class Layout(NamedTuple):
    """Measures are in hundredths of the table's sides, and a radius of its shorter side."""

    name: str
    circles: tuple[tuple[int, int, int], ...] = ()
    rectangles: tuple[tuple[int, int, int, int], ...] = ()

    @property
    def title(self) -> str:
        return _(self.name)

    def terrain(self, width: int, depth: int) -> tuple[Terrain, ...]:
        def scaled(x: int, y: int) -> Point:
            return Point(width * x // 100, depth * y // 100)

        return (
            *(Circle(scaled(x, y), min(width, depth) * r // 100) for x, y, r in self.circles),
            *(Rectangle(scaled(x, y), *scaled(w, d)) for x, y, w, d in self.rectangles),
        )


LAYOUTS = {
    "bare": Layout(gettext_noop("A bare table")),
    "tavern": Layout(
        gettext_noop("Tavern: a bar and three barrels"),
        circles=((25, 55, 5), (75, 55, 5), (50, 78, 5)),
        rectangles=((28, 22, 44, 5),),
    ),
    "pillars": Layout(
        gettext_noop("Hall: four pillars"),
        circles=((30, 30, 5), (70, 30, 5), (30, 70, 5), (70, 70, 5)),
    ),
    "gate": Layout(
        gettext_noop("Gate: a wall with one gap"),
        rectangles=((0, 48, 38, 4), (62, 48, 38, 4)),
    ),
}


def find_layout(key: str) -> Layout:
    if key not in LAYOUTS:
        message = _("“%(key).40s” is not a terrain layout. Choose from: %(known)s.")
        raise NotFound(message % {"key": key, "known": ", ".join(LAYOUTS)})
    return LAYOUTS[key]
