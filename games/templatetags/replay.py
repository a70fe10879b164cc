"""Template tags that show games. docs/style-guide.md lists them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django import template
from django.template import Context

from games.engine.wargame import WARGAME
from games.scorecheck import format_score
from games.storyboard import storyboard
from games.wartable.replay import war_storyboard

register = template.Library()
register.filter("score", format_score)


@register.inclusion_tag("games/partials/replay.html", takes_context=True)
def replay(
    context: Context,
    record: object,
    names: Sequence[str] = (),
    form_id: str = "",
    stopped: str = "",
) -> dict[str, Any]:
    """Step through the round named by `round` in the request. `form_id` makes that a POST.

    `stopped` says why an unfinished game is no longer being played.
    """
    request, number = context["request"], None
    with suppress(ValueError):
        number = int((request.POST if form_id else request.GET).get("round", ""))
    if isinstance(record, dict) and record.get("variant") == WARGAME.id:
        board = war_storyboard(record, number, names)
    else:
        board = storyboard(record, number, names)
    return {
        "board": board,
        "form_id": form_id,
        "stopped": stopped,
        "request": request,
    }
