"""The replay viewer's chart of the chance of winning a round."""

import hashlib
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from django import template
from django.core.cache import cache

from games.bots.strong.options import spread
from games.bots.strong.thinker import thinker
from games.bots.strong.trials import share
from games.lab.chances import chances_through
from games.storyboard import Step

register = template.Library()

MOST_POINTS = 40
CACHE_SECONDS = 3600


class Point(NamedTuple):
    step: int  # Counted from 1.
    chances: Sequence[float]  # One for each seat.


@register.inclusion_tag("games/lab/chances.html")
def chance_chart(steps: Sequence[Step]) -> dict[str, Any]:
    """Only a finished round has a chart, so that it can be no help in a game that is still on."""
    ends = [
        (number, step.event.result)
        for number, step in enumerate(steps, 1)
        if step.event and step.event.result
    ]
    if not ends:
        return {}
    names = [seat.name for seat in steps[0].seats]
    if (points := _estimates(steps)) is None:
        return {"is_busy": True}
    points += [Point(step, [share(end, seat) for seat in range(len(names))]) for step, end in ends]
    # In a duel, the second line would only be the first upside down.
    drawn = names[:1] if len(names) == 2 else names
    return {
        "names": names,
        "points": points,
        "lines": [_line(name, seat, points) for seat, name in enumerate(drawn)],
        "ticks": [(point.step, _across(point, points)) for point in points],
    }


def _estimates(steps: Sequence[Step]) -> list[Point] | None:
    moves = {
        number: (step.event.state, step.event.move)
        for number, step in enumerate(steps, 1)
        if step.event and step.event.state and step.event.move
    }
    numbers = spread(list(moves), MOST_POINTS)
    chosen = [moves[number] for number in numbers]
    key = "chances-" + hashlib.sha256(repr(chosen).encode()).hexdigest()
    chances = cache.get(key) or thinker.ask(chances_through, chosen)
    if chances is None:
        return None
    cache.set(key, chances, CACHE_SECONDS)
    return list(map(Point, numbers, chances))


def _line(name: str, seat: int, points: Sequence[Point]) -> dict[str, Any]:
    """Places are percentages of the chart, which then fits any width without stretching text."""
    dots = [(_across(point, points), f"{1 - point.chances[seat]:.1%}") for point in points]
    return {"name": name, "dots": dots, "segments": [start + end for start, end in pairwise(dots)]}


def _across(point: Point, points: Sequence[Point]) -> str:
    return f"{(point.step - points[0].step) / max(1, points[-1].step - points[0].step):.1%}"
