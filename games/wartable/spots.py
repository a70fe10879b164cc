"""Where a fighter might go: suggestions to tap, and what would follow from any one spot."""

from collections.abc import Mapping
from itertools import islice
from math import isfinite
from typing import NamedTuple

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.engine.wargame import Battle, Point, Task, Wargame, fighter_labels
from games.engine.wargame.geometry import INCH, distance, read_point
from games.engine.wargame.routes import approach, beside, fan, free_spots, furthest

MOST_SUGGESTED = 3
SAFE_DISTANCE = 9 * INCH


class Suggestion(NamedTuple):
    title: str
    spot: str


def spot_text(point: Point) -> str:
    return ",".join(map(str, point.as_json()))


def read_spot(fields: Mapping[str, str]) -> Point:
    """From a suggestion's button, or else from the two typed distances."""
    spot = fields.get("spot")
    typed = spot.split(",") if spot else [fields.get(axis, "").replace(",", ".") for axis in "xy"]
    try:
        numbers = [float(text) for text in typed]
    except ValueError:
        numbers = []
    if len(numbers) != 2 or not all(map(isfinite, numbers)):
        raise Refused(_("Choose a spot on the map, or give both distances in inches."))
    return read_point(numbers, _("Spot"))


def spots_by_opponent(battle: Battle) -> dict[int, Point]:
    """For a tap on an opponent's disc: the way to it, nearest first."""
    start, opponents = battle.actor.at, list(battle.field.opponents(battle.duty.fighter))
    if start is None:
        found = [(other, beside(battle, other)) for other, _at in opponents]
    else:
        opponents.sort(key=lambda each: distance(start, each[1]))
        far = [other for other, _at in opponents if other not in battle.duty.targets]
        # Steering round things is slow, so it is done only for the nearest few.
        found = [(other, approach(battle, other)) for other in far[: 2 * MOST_SUGGESTED]]
    return {other: spot for other, spot in found if spot}


def suggestions(game: Wargame, battle: Battle, spots: Mapping[int, Point]) -> list[Suggestion]:
    """Enough to play a whole battle without the map."""
    labels, offered = fighter_labels(game), []
    for other, spot in islice(spots.items(), MOST_SUGGESTED):
        engages = other in battle.field.in_reach(battle.duty.fighter, spot)
        title = _("Engage %(name)s") if engages else _("Approach %(name)s")
        offered.append(Suggestion(title % {"name": labels[other]}, spot_text(spot)))
    if battle.duty.task is Task.PLACE:
        offered.append(Suggestion(_("Open ground"), spot_text(_open_ground(battle))))
    elif spot_away := _retreat(battle):
        offered.append(Suggestion(_("Fall back"), spot_text(spot_away)))
    return offered


def _room(battle: Battle, point: Point) -> float:
    opponents = battle.field.opponents(battle.duty.fighter)
    return min((distance(point, at) for _other, at in opponents), default=0)


def _open_ground(battle: Battle) -> Point:
    """Near the middle, but out of every opponent's reach if that can be had."""
    table = battle.field.table
    middle = Point(table.width // 2, table.depth // 2)
    offsets = range(-12 * INCH, 13 * INCH, 3 * INCH)
    grid = [Point(middle.x + x, middle.y + y) for x in offsets for y in offsets]
    clear = [spot for spot in grid if not battle.spot_fault(spot)] or [next(free_spots(battle))]
    return min(clear, key=lambda p: (-min(_room(battle, p), SAFE_DISTANCE), distance(p, middle)))


def _retreat(battle: Battle) -> Point | None:
    start = battle.field.position(battle.duty.fighter)
    best = max((furthest(battle, angle) for angle in fan(0, 16)), key=lambda p: _room(battle, p))
    still_engaged = battle.field.in_reach(battle.duty.fighter, best)
    return best if _room(battle, best) > _room(battle, start) and not still_engaged else None


def forecast(game: Wargame, battle: Battle, point: Point) -> str:
    """What going to a legal spot would bring, in words."""
    fighter, start, field = battle.duty.fighter, battle.actor.at, battle.field
    labels, lines = fighter_labels(game), [_("There is room here.")]
    if start:
        length = f"{distance(start, point) / INCH:.1f}"
        lines = [_("A clear path of %(inches)s inches.") % {"inches": length}]
        if shooters := battle.shooters(point):
            names = ", ".join(labels[other] for other in shooters)
            lines.append(_("Parting shots first from: %(names)s.") % {"names": names})
    for other in field.in_reach(fighter, point):
        if other not in battle.duty.targets:
            engages = (
                _("Engages %(name)s, with the initiative.")
                if field.rank(fighter) < field.rank(other)
                else _("Engages %(name)s, who has the initiative.")
            )
            lines.append(engages % {"name": labels[other]})
    return " ".join(lines)
