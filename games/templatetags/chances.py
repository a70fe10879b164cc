"""The replay viewer's chart of the chance of winning a round."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from django import template

from games.services.chances import Point, chances_of_winning
from games.storyboard import Step

register = template.Library()


@register.inclusion_tag("games/lab/chances.html")
def chance_chart(steps: Sequence[Step]) -> dict[str, Any]:
    points = chances_of_winning(steps=steps)
    if not points:
        return {"is_busy": points is None}
    names = [seat.name for seat in steps[0].seats]
    # In a duel, the second line would only be the first upside down.
    drawn = names[:1] if len(names) == 2 else names
    return {
        "names": names,
        "points": points,
        "lines": [_line(name, seat, points) for seat, name in enumerate(drawn)],
        "ticks": [(point.step, _across(point, points)) for point in points],
    }


def _line(name: str, seat: int, points: Sequence[Point]) -> dict[str, Any]:
    """Places are percentages of the chart, which then fits any width without stretching text."""
    dots = [(_across(point, points), f"{1 - point.chances[seat]:.1%}") for point in points]
    return {"name": name, "dots": dots, "segments": [start + end for start, end in pairwise(dots)]}


def _across(point: Point, points: Sequence[Point]) -> str:
    return f"{(point.step - points[0].step) / max(1, points[-1].step - points[0].step):.1%}"
