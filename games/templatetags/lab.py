"""Filters and charts for the lab's reports."""

from typing import Any

from django import template

from brawlboard.core import figures
from games.engine import VARIANTS
from games.lab import wording
from games.lab.rates import Rate

register = template.Library()
register.filter(wording.check_verdict)
register.filter(wording.duel_method)
register.filter(wording.fairness_method)
register.filter(wording.good_sizes)
register.filter(wording.variant_verdict)
register.simple_tag(wording.speed_advice)

HEAT_STEPS = (0.05, 0.15, 0.25)  # How far from even a chance is, for each deeper shade.


@register.filter
def percent(chance: float) -> str:
    return figures.percent(chance)


@register.filter
def interval(measured: Rate) -> str:
    return f"{percent(measured['low']).removesuffix('%')}–{percent(measured['high'])}"


@register.filter
def heat(chance: float) -> str:
    """The class that shades a cell of the heat map."""
    depth = sum(round(abs(chance - 0.5), 4) > step for step in HEAT_STEPS)
    return f"heat--{'ahead' if chance > 0.5 else 'behind'}-{depth}" if depth else ""


@register.filter
def variant_title(variant: str) -> str:
    return VARIANTS[variant].title if variant in VARIANTS else variant


@register.inclusion_tag("games/lab/gauge.html")
def gauge(measured: Rate) -> dict[str, Any]:
    """A chance and its interval on a scale from 0 to 100%. As text, so no locale alters them."""
    ends = (measured["low"], measured["chance"], measured["high"])
    return dict(zip(("low", "chance", "high"), (f"{end:.1%}" for end in ends), strict=True))
