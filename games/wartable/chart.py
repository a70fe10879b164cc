"""What the map draws. Its unit is the engine's: a thousandth of an inch."""

from collections.abc import Sequence
from typing import Any

from games.engine.wargame import FOOT, INCH, Battle, Point, Table, Task, Wargame
from games.engine.wargame.geometry import RADIUS, REACH
from games.engine.wargame.routes import fan, furthest
from games.engine.wargame.terrain import Circle, Rectangle

RAYS = 90


def table_chart(table: Table) -> dict[str, Any]:
    return {
        "width": table.width,
        "depth": table.depth,
        "radius": RADIUS,
        "zone_radius": RADIUS + INCH,
        "circles": [piece for piece in table.terrain if isinstance(piece, Circle)],
        "rectangles": [piece for piece in table.terrain if isinstance(piece, Rectangle)],
        "across": _ruler(table.width),
        "down": _ruler(table.depth),
        "ruler_size": max(table.width, table.depth) // 34,
    }


def _ruler(length: int) -> list[tuple[int, int]]:
    return [(mark, mark // INCH) for mark in range(FOOT, length, FOOT)]


def pieces_chart(game: Wargame, battle: Battle) -> dict[str, Any]:
    field, march = battle.field, battle.march
    return table_chart(field.table) | {
        "engagements": [
            (field.position(each.leader), field.position(each.follower))
            for each in field.engagements
        ],
        "trail": _latest_move(game),
        "declared": march and (field.position(march.fighter), march.end),
    }


def battle_chart(game: Wargame, battle: Battle) -> dict[str, Any]:
    """With what helps the fighter that is to act."""
    field, chart = battle.field, pieces_chart(game, battle)
    if battle.ending:
        return chart
    if start := battle.actor.at:
        chart |= {"start": start, "close_up": battle.actor.stride + REACH}
    if battle.duty.task in (Task.PLACE, Task.TURN):
        chart["zones"] = [at for _other, at in field.opponents(battle.duty.fighter)]
    if battle.duty.task is Task.TURN:
        outline = [furthest(battle, angle) for angle in sorted(fan(0, RAYS))]
        chart |= {"stride": battle.actor.stride, "reach": _points(outline)}
    return chart


def _points(outline: Sequence[Point]) -> str:
    return " ".join(f"{x},{y}" for x, y in outline)


def _latest_move(game: Wargame) -> tuple[Point, Point] | None:
    events = (event for step in reversed(game.steps[-2:]) for event in step.events)
    return next((event.path for event in events if event.kind in ("move", "stop short")), None)
