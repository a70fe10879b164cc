from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.models import Event
from tournaments.rounds.services.seeding import seed_event
from tournaments.shared.access import DeskRequest, desk_view
from tournaments.shared.pages import asking_first, refusals_as_messages
from tournaments.shared.queries.events import Role


@require_POST
@desk_view(Role.ORGANIZER)
def seed(request: DeskRequest, event: Event) -> HttpResponse:
    back = reverse("desk:rounds", args=[event.slug])
    with refusals_as_messages(request):
        with asking_first(request, event, _("Replace the seeds"), back):
            seeded = seed_event(event=event, basis=request.POST.get("basis", ""), by=request.user)
        messages.success(request, _("Players seeded: %d.") % len(seeded))
    return redirect(back)
