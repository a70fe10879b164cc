"""Setting up the big screen, making announcements, and the table for another site."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from brawlboard.core.addresses import absolute_url
from tournaments.forms.announcements import AnnouncementForm
from tournaments.models import Event
from tournaments.printing.address import Reach, reach_of
from tournaments.selectors.slides import KINDS
from tournaments.selectors.staff import Role
from tournaments.services import announcements
from tournaments.views.access import DeskRequest, desk_view
from tournaments.views.helpers import posted, refusals_on

SNIPPET = '<iframe src="{}" title="{}" width="100%" height="560"></iframe>'


@desk_view(Role.ORGANIZER)
def screen(request: DeskRequest, event: Event) -> HttpResponse:
    form = AnnouncementForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            announcements.announce(event=event, text=form.cleaned_data["text"], by=request.user)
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
    return render(request, "tournaments/screen/desk.html", context)


@require_POST
@desk_view(Role.ORGANIZER)
def take_down(request: DeskRequest, event: Event, number: int) -> HttpResponse:
    announcements.take_down(event=event, announcement_id=number, by=request.user)
    messages.success(request, _("The announcement is down."))
    return redirect("desk:screen", event.slug)
