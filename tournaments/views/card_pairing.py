"""What a player does on their card before a paired match: check in, and pick a fighter."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from brawlboard.core.errors import Refused
from tournaments.models import Entry
from tournaments.names import tidy_text
from tournaments.selectors.matches import find_match
from tournaments.selectors.scorecards import Card
from tournaments.services import picks, room
from tournaments.views.access import card_view
from tournaments.views.card import render_card


@csrf_exempt
@require_POST
@card_view
def check_in(request: HttpRequest, entry: Entry) -> HttpResponse:
    try:
        room.check_in(event=entry.event, badges=[entry.badge], by=entry)
    except Refused as refusal:
        return render_card(request, Card(entry), HTTPStatus.CONFLICT, problem=str(refusal))
    return redirect(entry.card_path)


@csrf_exempt
@require_POST
@card_view
def pick(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    match, fighter = find_match(entry.event, number), tidy_text(request.POST.get("fighter", ""))
    try:
        picks.pick_fighter(match=match, player=entry, fighter=fighter, by=entry)
    except Refused as refusal:
        typed = {"number": number, "fighter": fighter}
        return render_card(
            request, Card(entry), HTTPStatus.CONFLICT, problem=str(refusal), typed_pick=typed
        )
    return redirect(f"{entry.card_path}?picked={number}#match-{number}")
