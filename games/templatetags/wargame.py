"""Template filters for the wargame's pages."""

from django import template

from games.engine.wargame import INCH

register = template.Library()


@register.filter
def inches(length: int) -> str:
    """One of the engine's lengths, to the nearest tenth of an inch."""
    return f"{round(length / INCH, 1):g}"
