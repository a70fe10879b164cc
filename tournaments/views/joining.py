"""How a player comes by their scorecard, and how their phone remembers it."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from brawlboard.core import throttle
from brawlboard.core.addresses import client_address
from tournaments.forms.players import JoinForm
from tournaments.models import Entry, Event
from tournaments.names import tidy_text
from tournaments.selectors.admission import Admission
from tournaments.services.enrolment import join_event
from tournaments.views.access import event_view
from tournaments.views.helpers import posted, refusals_on

PLAYER_COOKIE = "player"
REMEMBERED_FOR = timedelta(days=30)
JOINS_IN_TEN_MINUTES = 1000  # From one address, which may be the whole venue's.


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
    if entry := remembered_player(request, event):
        return redirect(entry.card_path)
    return render(request, "tournaments/public/my_card.html", {"event": event})
