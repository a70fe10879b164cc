"""Downloading a whole event, and restoring one."""

import tempfile

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core.uploads import accepts_whole_events
from tournaments.forms.archive import RestoreForm
from tournaments.models import Event
from tournaments.selectors.staff import Role
from tournaments.services.archive import export_event, mark_caught_up, restore_event
from tournaments.views.access import DeskRequest, desk_view
from tournaments.views.helpers import posted, refusals_as_messages, refusals_on, require_organizer


@require_safe
@desk_view(Role.ORGANIZER)
def download(request: DeskRequest, event: Event) -> FileResponse:
    # Written whole before it is sent, so that a slow download holds nobody up.
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    export_event(event=event, file=file)
    file.seek(0)
    name = f"{event.slug}-{timezone.localtime():%Y-%m-%d-%H%M}.json"
    return FileResponse(file, as_attachment=True, filename=name)


@accepts_whole_events
@login_required
def restore(request: DeskRequest) -> HttpResponse:
    require_organizer(request)
    form = RestoreForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            file, slug = form.cleaned_data["file"], form.cleaned_data["slug"]
            restored = restore_event(file=file.file, slug=slug, owner=request.user)
            messages.success(request, _("Restored %s.") % restored.event.name)
            for note in restored.notes:
                messages.warning(request, note)
            return redirect("desk:overview", restored.event.slug)
    return render(request, "tournaments/desk/restore.html", {"form": form})


@require_POST
@desk_view(Role.ORGANIZER)
def caught_up(request: DeskRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        mark_caught_up(event=event, by=request.user)
    return redirect("desk:overview", event.slug)
