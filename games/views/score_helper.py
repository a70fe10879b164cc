"""Works out a round's scores from the dice that were captured, as a page or inside a scorecard."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from brawlboard.core.errors import Refused
from fighters.names import MAX_NAME_LENGTH
from fighters.selectors import names_with_recipes
from games.dice_inventory import Seat, seat_fighters
from games.forms.dice_inventory import FightersForm
from games.forms.score_helper import ScoreForm


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    fighters = FightersForm(request.GET or None)
    context = {"fighters": fighters, "fighter_names": names_with_recipes()}
    scoring = _scoring(request, fighters.seats) if fighters.is_valid() else {}
    return render(request, "games/referee/score.html", context | scoring)


@require_safe
def panel(request: HttpRequest) -> HttpResponse:
    """Takes recipes as given, since an entry keeps the one that it entered with."""
    mine, theirs = (
        (
            request.GET.get(f"{whose}-name", "")[:MAX_NAME_LENGTH],
            request.GET.get(f"{whose}-recipe", ""),
        )
        for whose in ("my", "their")
    )
    try:
        context = _scoring(request, seat_fighters(mine, theirs))
    except Refused:
        context = {}
    return render(request, "games/partials/score_panel.html", {**context, "on_scorecard": True})


def _scoring(request: HttpRequest, seats: Sequence[Seat]) -> dict[str, Any]:
    form = ScoreForm(request.GET, seats)
    if not form.is_valid():
        return {"form": form}
    mine, theirs = (side.score for side in form.sides)
    mark = "T" if mine == theirs else "W" if mine > theirs else "L"
    is_knockout = not all(side.dice for side in form.sides)
    return {"form": form, "mine": mine, "theirs": theirs, "mark": mark, "is_knockout": is_knockout}
