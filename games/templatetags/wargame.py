"""Template filters for the wargame's pages."""

from django import template

from fighters.recipes import parse_recipe
from games.engine.notation import blank_die
from games.engine.wargame import INCH

register = template.Library()


@register.filter
def inches(length: int) -> str:
    """One of the engine's lengths, to the nearest tenth of an inch."""
    return f"{round(length / INCH, 1):g}"


@register.filter
def in_play(recipe: str) -> str:
    """A recipe without its Reserve and Auxiliary dice, which stay out of a wargame."""
    dice = parse_recipe(recipe).dice
    return " ".join(str(die) for die in dice if not blank_die(die).skills.entrances)
