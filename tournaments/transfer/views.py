"""Downloading an event or its results, and bringing one in."""

import tempfile

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core.errors import NotFound
from brawlboard.core.uploads import accepts_uploads, accepts_whole_events
from tournaments.models import Event
from tournaments.shared.access import DeskRequest, desk_view
from tournaments.shared.consequences import noting
from tournaments.shared.pages import (
    attachment,
    posted,
    refusals_as_messages,
    refusals_on,
    require_organizer,
)
from tournaments.shared.queries.events import Role
from tournaments.shared.queries.series import series_of
from tournaments.shared.receipts import once
from tournaments.transfer.challonge.services import import_tournament
from tournaments.transfer.forms import ChallongeForm, RestoreForm
from tournaments.transfer.queries import CONTENT_TYPES, EXPORTS, export_file, wants_readable
from tournaments.transfer.services import export_event, mark_caught_up, restore_event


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
@once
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
    return render(request, "tournaments/transfer/restore.html", {"form": form})


@accepts_uploads
@login_required
@once
def import_challonge(request: DeskRequest) -> HttpResponse:
    require_organizer(request)
    form = ChallongeForm(series_of(request.user, Role.ORGANIZER), **posted(request))
    if form.is_valid():
        with refusals_on(form), noting() as notes:
            data = form.cleaned_data
            imported = import_tournament(
                file=data["file"],
                slug=data["slug"],
                series=data["series"],
                settings={"wins_needed": data["wins_needed"]},
                owner=request.user,
            )
            messages.success(request, imported.summary)
            for note in notes:
                messages.warning(request, note)
            return redirect("desk:overview", imported.event.slug)
    return render(request, "tournaments/transfer/challonge.html", {"form": form})


@require_POST
@desk_view(Role.ORGANIZER)
def caught_up(request: DeskRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        mark_caught_up(event=event, by=request.user)
    return redirect("desk:overview", event.slug)


@require_safe
@desk_view(Role.SCOREKEEPER)
def export(request: DeskRequest, event: Event, what: str, kind: str) -> HttpResponse:
    if what not in EXPORTS or kind not in CONTENT_TYPES:
        raise NotFound(_("The standings and the matches come as csv, xlsx or json."))
    content = export_file(event, what, kind, readable=wants_readable(request, kind))
    return attachment(content, f"{event.slug}-{what}.{kind}", CONTENT_TYPES[kind])
