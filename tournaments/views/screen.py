"""The page for the projector."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from brawlboard.core.addresses import absolute_url, is_loopback
from tournaments.models import Event
from tournaments.selectors.slides import KINDS, running_order, slides_of
from tournaments.selectors.statistics import main_figure
from tournaments.views.access import public_view
from tournaments.views.helpers import number_in

USUAL_SECONDS, FEWEST_SECONDS, MOST_SECONDS = 10, 3, 600


@public_view
def screen(request: HttpRequest, event: Event) -> HttpResponse:
    """Sends every slide, so that the show goes on without the server. `at` is for no script."""
    slides = slides_of(event, KINDS.keys() & request.GET.getlist("show"))
    order = running_order(slides)
    at = (number_in(request.GET, "at") or 0) % len(order)
    seconds = number_in(request.GET, "seconds") or USUAL_SECONDS
    route = "events:join" if event.self_join and not event.finished else "events:standings"
    join_url = absolute_url(reverse(route, args=[event.slug]), request)
    context = {
        "event": event,
        "slides": slides,
        "order": " ".join(slide.id for slide in order),
        "current": order[at],
        "at": at,
        "previous": (at - 1) % len(order),
        "next": (at + 1) % len(order),
        "paused": "paused" in request.GET,
        "seconds": min(max(seconds, FEWEST_SECONDS), MOST_SECONDS),
        "main_figure": main_figure(event),
        "join_url": join_url,
        "out_of_reach": is_loopback(join_url),
    }
    return render(request, "tournaments/screen/screen.html", context)
