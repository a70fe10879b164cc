"""How a player comes by their scorecard, and how their phone remembers it."""

from datetime import timedelta
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from brawlboard.core import throttle
from brawlboard.core.addresses import client_address
from brawlboard.core.errors import Refused
from brawlboard.core.limits import JOINS_IN_TEN_MINUTES
from tournaments.forms.floor import PrivateCodeForm
from tournaments.forms.players import JoinForm
from tournaments.models import Entry, Event
from tournaments.names import tidy_text
from tournaments.selectors.admission import Admission
from tournaments.services.enrolment import join_event
from tournaments.views.access import event_view
from tournaments.views.guessing import entry_with_private_code
from tournaments.views.helpers import posted, refusals_on

PLAYER_COOKIE = "player"
REMEMBERED_FOR = timedelta(days=30)


def remember_player(response: HttpResponse, request: HttpRequest, entry: Entry) -> HttpResponse:
    response.set_cookie(
        PLAYER_COOKIE,
        entry.token,
        max_age=REMEMBERED_FOR,
        path=entry.event.get_absolute_url(),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


def remembered_player(request: HttpRequest, event: Event) -> Entry | None:
    return event.entries.filter(token=tidy_text(request.COOKIES.get(PLAYER_COOKIE, ""))).first()


@never_cache
@event_view
def join(request: HttpRequest, event: Event) -> HttpResponse:
    form = JoinForm(event, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            who = f"join:{event.slug}:{client_address(request)}"
            throttle.hit(who, limit=JOINS_IN_TEN_MINUTES, seconds=600)
            entry = join_event(event=event, **form.cleaned_data)
            return redirect(f"{entry.card_path}?welcome")
    context = {
        "event": event,
        "form": form,
        "fighters": Admission(event).fighters(),
        "known": remembered_player(request, event),
    }
    return render(request, "tournaments/public/join.html", context)


@never_cache
@event_view
def my_card(request: HttpRequest, event: Event) -> HttpResponse:
    form = PrivateCodeForm(**posted(request))
    entry, status = entry_from_code(request, event, form)
    if entry := entry or (None if form.is_bound else remembered_player(request, event)):
        return redirect(entry.card_path)
    context = {"event": event, "form": form}
    return render(request, "tournaments/public/my_card.html", context, status=status)


def entry_from_code(
    request: HttpRequest, event: Event, form: PrivateCodeForm
) -> tuple[Entry | None, HTTPStatus]:
    """Whose code the form holds. If nobody's, the form says why and the status goes with it."""
    if not form.is_valid():
        return None, HTTPStatus.OK
    try:
        return entry_with_private_code(request, event, form.cleaned_data["code"]), HTTPStatus.OK
    except Refused as refusal:
        form.add_error(None, str(refusal))
        too_many = isinstance(refusal, throttle.TooManyRequests)
        return None, HTTPStatus.TOO_MANY_REQUESTS if too_many else HTTPStatus.UNPROCESSABLE_ENTITY
