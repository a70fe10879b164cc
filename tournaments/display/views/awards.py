"""The desk's page for awards."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.display import services
from tournaments.display.forms import AwardForm
from tournaments.display.queries.awards import awards_of
from tournaments.models import Event
from tournaments.shared.access import DeskRequest, desk_view
from tournaments.shared.pages import posted, refusals_on
from tournaments.shared.queries.events import Role
from tournaments.shared.queries.players import Roster, find_entry


@desk_view(Role.ORGANIZER)
def awards(request: DeskRequest, event: Event) -> HttpResponse:
    form = AwardForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            entry = find_entry(event, form.cleaned_data["player"])
            services.give_award(entry=entry, title=form.cleaned_data["title"], by=request.user)
            messages.success(request, _("%s has the award.") % event.label(entry))
            return redirect("desk:awards", event.slug)
    roster = Roster(event)
    context = {
        "event": event,
        "form": form,
        "awards": awards_of(event),
        "names": [roster.label(entry) for entry in roster.by_badge.values()],
    }
    return render(request, "tournaments/display/awards.html", context)


@require_POST
@desk_view(Role.ORGANIZER)
def take_back(request: DeskRequest, event: Event, number: int) -> HttpResponse:
    services.take_back_award(event=event, award_id=number, by=request.user)
    messages.success(request, _("The award is taken back."))
    return redirect("desk:awards", event.slug)
