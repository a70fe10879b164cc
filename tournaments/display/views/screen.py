"""The big screen, and the desk's page that sets it up."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from brawlboard.core.addresses import absolute_url, is_loopback
from tournaments.display import services
from tournaments.display.forms import AnnouncementForm
from tournaments.display.queries.charts import main_figure
from tournaments.display.queries.slides import KINDS, Slide, running_order, slides_of
from tournaments.models import Event
from tournaments.shared.access import DeskRequest, desk_view, public_view
from tournaments.shared.pages import Reach, number_in, posted, reach_of, refusals_on
from tournaments.shared.queries.events import Role

USUAL_SECONDS, FEWEST_SECONDS, MOST_SECONDS = 10, 3, 600


@public_view
def screen(request: HttpRequest, event: Event) -> HttpResponse:
    """Sends every slide, so that the show goes on without the server. `at` is for no script."""
    slides = slides_of(event, KINDS.keys() & request.GET.getlist("show"))
    route = "events:join" if event.self_join and not event.finished else "events:standings"
    context = {
        "event": event,
        "name": event.name,
        "zone": event.timezone,
        "slides": slides,
        "main_figure": main_figure(event),
        **showing(request, running_order(slides), reverse(route, args=[event.slug])),
    }
    return render(request, "tournaments/display/screen.html", context)


def showing(request: HttpRequest, order: Sequence[Slide], path: str) -> dict[str, object]:
    """Where a show has got to, and the address that it gives to phones."""
    at = (number_in(request.GET, "at") or 0) % len(order)
    seconds = number_in(request.GET, "seconds") or USUAL_SECONDS
    join_url = absolute_url(path, request)
    return {
        "order": " ".join(slide.id for slide in order),
        "current": order[at],
        "at": at,
        "previous": (at - 1) % len(order),
        "next": (at + 1) % len(order),
        "paused": "paused" in request.GET,
        "seconds": min(max(seconds, FEWEST_SECONDS), MOST_SECONDS),
        "join_url": join_url,
        "out_of_reach": is_loopback(join_url),
    }


SNIPPET = '<iframe src="{}" title="{}" width="100%" height="560"></iframe>'


@desk_view(Role.ORGANIZER)
def set_up(request: DeskRequest, event: Event) -> HttpResponse:
    form = AnnouncementForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            services.announce(event=event, text=form.cleaned_data["text"], by=request.user)
            messages.success(request, _("Your announcement is up."))
            return redirect("desk:screen", event.slug)
    embed_url = absolute_url(reverse("events:embed", args=[event.slug]), request)
    context = {
        "event": event,
        "form": form,
        "kinds": {kind: _(name) for kind, (name, _fill) in KINDS.items()},
        "snippet": format_html(SNIPPET, embed_url, _("Standings of %s") % event.name),
        "is_online": reach_of(embed_url) is Reach.LASTING,
    }
    return render(request, "tournaments/display/set_up_screen.html", context)


@require_POST
@desk_view(Role.ORGANIZER)
def take_down(request: DeskRequest, event: Event, number: int) -> HttpResponse:
    services.take_down(event=event, announcement_id=number, by=request.user)
    messages.success(request, _("The announcement is down."))
    return redirect("desk:screen", event.slug)
