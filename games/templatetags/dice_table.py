"""Template tags for the dice table's forms."""

from typing import Any

from django import template
from django.template import Context

from games.dicetable.questions import Picker

register = template.Library()


@register.inclusion_tag("games/play/picker.html", takes_context=True)
def picker(context: Context, field: Picker) -> dict[str, Any]:
    """A row of numbers to tap, which keeps what was sent if that was refused."""
    typed = context.get("typed") or {}
    return {"field": field, "chosen": typed.get(field.name, str(field.usual))}
