"""Finds legal spots and paths, for bots and for pages. It suggests; `Battle.spot_fault` decides."""

from collections.abc import Iterator
from math import atan2, cos, sin, tau

from games.engine.wargame.battle import Battle
from games.engine.wargame.geometry import DIAMETER, INCH, RADIUS, REACH, Point, distance, within

CLOSE_QUARTERS = (DIAMETER + INCH // 2, REACH - INCH // 50)  # Between centres, best first.
_PRECISION = INCH // 32


def step_from(start: Point, angle: float, length: float) -> Point:
    """Rounded toward the start, so never further than `length`."""
    return Point(start.x + int(length * cos(angle)), start.y + int(length * sin(angle)))


def bearing(start: Point, end: Point) -> float:
    return atan2(end.y - start.y, end.x - start.x)


def fan(angle: float, count: int) -> list[float]:
    """Directions all the way round, those nearest to `angle` first."""
    steps = sorted(range(-(count // 2), count - count // 2), key=abs)
    return [angle + tau * step / count for step in steps]


def furthest(battle: Battle, angle: float) -> Point:
    """How far the actor may legally move in one direction."""
    start = battle.field.position(battle.duty.fighter)
    legal, illegal = 0, battle.actor.stride
    if not battle.spot_fault(end := step_from(start, angle, illegal)):
        return end
    while illegal - legal > _PRECISION:
        middle = (legal + illegal) // 2
        if battle.spot_fault(step_from(start, angle, middle)):
            illegal = middle
        else:
            legal = middle
    return step_from(start, angle, legal)


def beside(battle: Battle, opponent: int) -> Point | None:
    """A spot within an inch of an opponent, where the actor may be placed or may move."""
    table, target, start = battle.field.table, battle.field.position(opponent), battle.actor.at
    if start and not within(start, target, battle.actor.stride + REACH):
        return None
    side = bearing(target, start or Point(table.width // 2, table.depth // 2))
    spots = (step_from(target, angle, gap) for angle in fan(side, 16) for gap in CLOSE_QUARTERS)
    return next((spot for spot in spots if not battle.spot_fault(spot)), None)


def approach(battle: Battle, opponent: int) -> Point | None:
    """A move that engages an opponent, or else gets nearer. None if every way is barred."""
    if spot := beside(battle, opponent):
        return spot
    start, target = battle.field.position(battle.duty.fighter), battle.field.position(opponent)
    straight = bearing(start, target)
    if not battle.spot_fault(end := step_from(start, straight, battle.actor.stride)):
        return end
    ends = [furthest(battle, angle) for angle in fan(straight, 16)[:9]]
    best = min(ends, key=lambda end: distance(end, target))
    return best if distance(best, target) < distance(start, target) - INCH / 4 else None


def free_spots(battle: Battle) -> Iterator[Point]:
    """Where the actor may be placed, on ever finer grids. A table's capacity leaves some room."""
    table, spacing = battle.field.table, 4 * INCH
    while spacing:
        for y in range(RADIUS, table.depth - RADIUS + 1, spacing):
            for x in range(RADIUS, table.width - RADIUS + 1, spacing):
                if not battle.spot_fault(Point(x, y)):
                    yield Point(x, y)
        spacing //= 2
