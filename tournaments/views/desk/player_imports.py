"""Adding many players at once: from a file, after a preview, or from another event."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from brawlboard.core.uploads import accepts_uploads
from tournaments.files.reading import PLAYERS, read_rows
from tournaments.files.rows import Row
from tournaments.forms.players import (
    CopyRosterForm,
    PreviewForm,
    UploadForm,
)
from tournaments.models import Event
from tournaments.selectors.staff import Role, events_of
from tournaments.services import enrolment
from tournaments.views.access import DeskRequest, desk_view
from tournaments.views.helpers import (
    posted,
    refusals_as_messages,
    refusals_on,
)


@accepts_uploads
@desk_view(Role.ORGANIZER)
def preview_import(request: DeskRequest, event: Event) -> HttpResponse:
    form = UploadForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            file, encoding = form.cleaned_data["file"], form.cleaned_data["encoding"]
            rows = read_rows(file, PLAYERS, encoding=encoding)
            return _show_preview(request, event, rows, ticked=rows)
    others = events_of(request.user, Role.ORGANIZER).exclude(pk=event.pk)
    context = {"event": event, "form": form, "copy_form": others and CopyRosterForm(others)}
    return render(request, "tournaments/desk/import_players.html", context)


@accepts_uploads
@require_POST
@desk_view(Role.ORGANIZER)
def import_players(request: DeskRequest, event: Event) -> HttpResponse:
    form = PreviewForm(request.POST)
    if not form.is_valid():
        messages.error(request, _("That preview is damaged. Choose the file again."))
        return redirect("desk:preview_players", event.slug)
    rows, numbers = form.cleaned_data["rows"], set(request.POST.getlist("ticked"))
    ticked = [row for row in rows if str(row.number) in numbers]
    with refusals_as_messages(request):
        added = enrolment.import_players(event=event, rows=ticked, by=request.user)
        messages.success(request, _("Players added: %d.") % len(added))
        return redirect("desk:players", event.slug)
    return _show_preview(request, event, rows, ticked)


@require_POST
@desk_view(Role.ORGANIZER)
def copy_roster(request: DeskRequest, event: Event) -> HttpResponse:
    form = CopyRosterForm(events_of(request.user, Role.ORGANIZER), data=request.POST)
    if form.is_valid():
        with refusals_on(form):
            added = enrolment.copy_roster(event=event, **form.cleaned_data, by=request.user)
            messages.success(request, _("Players added: %d.") % len(added))
            return redirect("desk:players", event.slug)
    context = {"event": event, "form": UploadForm(), "copy_form": form}
    return render(request, "tournaments/desk/import_players.html", context)


def _show_preview(
    request: DeskRequest, event: Event, rows: list[Row], ticked: list[Row]
) -> HttpResponse:
    plan = enrolment.preview_players(event, rows)
    context = {
        "event": event,
        "form": PreviewForm.carrying(rows),
        "plan": plan,
        "ticked": {row.number for row in ticked},
        "repeats": [planned for planned in plan if planned.already and not planned.already.pk],
        "problems": [planned for planned in plan if planned.problem],
        "new_count": sum(planned.entry is not None for planned in plan),
    }
    return render(request, "tournaments/desk/preview_players.html", context)
