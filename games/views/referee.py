"""The referee page: set up two fighters' dice, and see what the rules allow."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from fighters.selectors import names_with_recipes
from games.engine import ATTACK_TYPES, Move, Side, attacks_between, must_attack, outright_leader
from games.forms.dice_inventory import FightersForm
from games.forms.position import PositionForm
from games.storyboard import SeatView

MOST_ATTACKS_SHOWN = 300


@require_safe
def position(request: HttpRequest) -> HttpResponse:
    fighters = FightersForm(request.GET or None)
    context: dict[str, Any] = {"fighters": fighters, "fighter_names": names_with_recipes()}
    if fighters.is_valid():
        context["form"] = form = PositionForm(request.GET, fighters.seats)
        if form.is_valid() and form.sides:
            names = [seat.lineup.name for seat in fighters.seats]
            context["ruling"] = _ruling(names, form.sides, form.cleaned_data["turn"])
    return render(request, "games/referee/position.html", context)


def _ruling(names: Sequence[str], sides: Sequence[Side], turn: int) -> dict[str, Any]:
    mine, theirs = sides[turn], sides[1 - turn]
    moves = list(islice(attacks_between(mine, theirs), MOST_ATTACKS_SHOWN + 1))
    leader = outright_leader(sides)
    return {
        "seats": list(map(SeatView, names, sides)),
        "mover": names[turn],
        "is_over": not (mine.dice and theirs.dice),
        "must_attack": must_attack(mine, theirs),
        "leader": None if leader is None else names[leader],
        "attacks": [_attack(move, mine, theirs) for move in moves[:MOST_ATTACKS_SHOWN]],
        "has_more": len(moves) > MOST_ATTACKS_SHOWN,
    }


def _attack(move: Move, mine: Side, theirs: Side) -> dict[str, Any]:
    kind = ATTACK_TYPES[move.type]
    attackers = [mine.dice[index] for index in move.attackers]
    targets = [theirs.dice[index] for index in move.targets]
    return {
        "kind": kind,
        "attackers": attackers,
        "targets": targets,
        "needs_fire": kind.takes_fire and not kind.fits(attackers, targets, 0),
    }
