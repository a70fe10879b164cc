"""Says how fair the variants are, wherever one is chosen."""

from typing import Any

from django import template

from games.lab.fairness import measured_fairness

register = template.Library()


@register.inclusion_tag("games/lab/fairness_note.html")
def variant_fairness(variant: str | None = None) -> dict[str, Any]:
    """A table of every variant, or a sentence on one. Nothing for one that was not measured."""
    report = measured_fairness()
    if variant is None:
        return {"report": report}
    return {"row": next((row for row in report["variants"] if row["id"] == variant), None)}
