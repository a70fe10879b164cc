"""From a player's private link to their seat at the dice table."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from brawlboard.core.errors import Refused
from tournaments.dice_table import services
from tournaments.dice_table.forms import TableGameForm
from tournaments.models import Entry, Match
from tournaments.shared.access import card_view
from tournaments.shared.queries.matches import matches_of


def _own_match(player: Entry, number: str) -> Match:
    for match in matches_of(player):
        if str(match.number) == number:
            return match
    raise Http404


@require_http_methods(["GET", "HEAD", "POST"])
@card_view
def start(request: HttpRequest, player: Entry) -> HttpResponse:
    is_challenge = player.event.stage.rules.takes_challenges
    match = None if is_challenge else _own_match(player, request.GET.get("match", ""))
    sent = request.POST if request.method == "POST" else None
    initial = {"opponent": request.GET.get("opponent", "")}
    form = TableGameForm(sent, player=player, match=match, initial=initial)
    status = 422 if form.errors else 200
    if form.is_valid():
        try:
            return _to_the_seat(player, form.start().game.code)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context = {"player": player, "match": match, "form": form}
    return render(request, "tournaments/dice_table/start.html", context, status=status)


@require_POST
@card_view
def sit(request: HttpRequest, player: Entry, code: str) -> HttpResponse:
    return _to_the_seat(player, code)


@require_POST
@card_view
def call_off(request: HttpRequest, player: Entry, code: str) -> HttpResponse:
    services.call_off(player=player, code=code)
    return redirect(player.card_path)


def _to_the_seat(player: Entry, code: str) -> HttpResponse:
    return redirect("play:seat", code, services.sit_down(player=player, code=code))
