"""From somebody's badge to one's own scorecard, and saying where one can be found."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core.errors import NotFound, Refused
from tournaments.forms.floor import PrivateCodeForm
from tournaments.models import Entry, Event
from tournaments.selectors.scorecards import Card
from tournaments.services.challenges import set_availability
from tournaments.views.access import card_view, event_view
from tournaments.views.card import render_card
from tournaments.views.guessing import entry_with_badge_code
from tournaments.views.helpers import posted
from tournaments.views.joining import entry_from_code, remembered_player


@never_cache
@event_view
def scanned(request: HttpRequest, event: Event, code: str) -> HttpResponse:
    """The code says who the opponent is. Only the phone can say who is asking."""
    opponent = entry_with_badge_code(request, event, code)
    form = PrivateCodeForm(**posted(request))
    player, status = entry_from_code(request, event, form)
    if player := player or (None if form.is_bound else remembered_player(request, event)):
        return _open_challenge(player, opponent)
    context = {"event": event, "opponent": opponent, "form": form}
    return render(request, "tournaments/public/challenge.html", context, status=status)


@require_safe
@card_view
def typed(request: HttpRequest, entry: Entry) -> HttpResponse:
    code = request.GET.get("code", "")
    try:
        return _open_challenge(entry, entry_with_badge_code(request, entry.event, code))
    except NotFound as unknown:
        shown = {"problem": str(unknown), "typed_code": code}
        return render_card(request, Card(entry), HTTPStatus.NOT_FOUND, **shown)


@csrf_exempt
@require_POST
@card_view
def availability(request: HttpRequest, entry: Entry) -> HttpResponse:
    where = request.POST.get("whereabouts", "")
    try:
        set_availability(entry=entry, is_open="open" in request.POST, whereabouts=where)
    except Refused as refusal:
        entry.whereabouts = where
        status = HTTPStatus.UNPROCESSABLE_ENTITY
        return render_card(request, Card(entry), status, problem=str(refusal))
    return redirect(f"{entry.card_path}#fights")


def _open_challenge(player: Entry, opponent: Entry) -> HttpResponse:
    return redirect(f"{player.card_path}?opponent={opponent.badge}")
