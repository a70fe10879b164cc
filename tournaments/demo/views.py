from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.demo import create_demo_events
from tournaments.events.services import delete_event
from tournaments.series.services.setup import delete_series
from tournaments.shared.access import DeskRequest
from tournaments.shared.pages import require_organizer
from tournaments.shared.queries.events import Role, events_of
from tournaments.shared.queries.series import series_of
from tournaments.shared.receipts import once


@require_POST
@login_required
@once
def add_demos(request: DeskRequest) -> HttpResponse:
    require_organizer(request)
    create_demo_events(owner=request.user)
    return redirect("desk:home")


@require_POST
@login_required
@once
def delete_demos(request: DeskRequest) -> HttpResponse:
    require_organizer(request)
    for event in events_of(request.user, Role.OWNER).filter(is_demo=True):
        delete_event(event=event)
    for series in series_of(request.user, Role.OWNER).filter(is_demo=True):
        delete_series(series=series)
    messages.success(request, _("The demo events are gone."))
    return redirect("desk:home")
