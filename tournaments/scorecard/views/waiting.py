"""The private page of somebody who has signed up ahead. Its token becomes that of their card."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core.addresses import absolute_url
from tournaments.models import Event
from tournaments.players.services import roster, sign_ups
from tournaments.scorecard.views.joining import forget_player, remember_player
from tournaments.shared.access import event_view
from tournaments.shared.queries.events import closed_to_players, token_holder
from tournaments.shared.queries.places import list_moves

TEMPLATE = "tournaments/scorecard/waiting.html"


@require_safe
@never_cache
@event_view
def waiting(request: HttpRequest, event: Event, token: str) -> HttpResponse:
    own = event.sign_ups.filter(token=token).first()
    if own is None:
        entry = token_holder(event.slug, token)
        # An open page is redrawn only from a 200, and must stop saying that they are waiting.
        status = HTTPStatus.OK if entry or "X-Poll" in request.headers else HTTPStatus.NOT_FOUND
        return render(request, TEMPLATE, {"event": event, "entry": entry}, status=status)
    line = sign_ups.in_line(event)
    context = {
        "event": event,
        "own": own,
        "turn": line.index(own) + 1 if own in line else None,
        "is_too_late": event.finished or closed_to_players(event),
        "list_moves": list_moves(event),
        "obstacle": sign_ups.obstacle(own),
        "private_url": absolute_url(own.path, request),
    }
    return remember_player(render(request, TEMPLATE, context), request, own)


@csrf_exempt
@require_POST
@never_cache
@event_view
def give_up(request: HttpRequest, event: Event, token: str) -> HttpResponse:
    """It goes by the token, so it holds even if they have moved up since the page was drawn."""
    if not roster.withdraw_ahead(event=event, token=token):
        return render(request, TEMPLATE, {"event": event}, status=HTTPStatus.NOT_FOUND)
    response = render(request, TEMPLATE, {"event": event, "withdrawn": True})
    forget_player(response, request, event)
    return response
