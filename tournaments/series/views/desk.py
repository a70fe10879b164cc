"""The desk's pages about a series as a whole: its events, settings, staff and file."""

import tempfile

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core.errors import NotAllowed
from brawlboard.core.uploads import accepts_whole_events
from tournaments.models import Series
from tournaments.series import desk_forms as forms
from tournaments.series.services import archive, events, setup
from tournaments.shared.access import DeskRequest, series_desk_view
from tournaments.shared.consequences import noting
from tournaments.shared.pages import posted, refusals_as_messages, refusals_on, require_organizer
from tournaments.shared.queries.events import Role, events_of, find_event, role_in
from tournaments.shared.queries.series import series_of
from tournaments.shared.receipts import once


@login_required
@once
def home(request: DeskRequest) -> HttpResponse:
    form = forms.NewSeriesForm(**posted(request))
    if form.is_bound:
        require_organizer(request)
    if form.is_valid():
        with refusals_on(form):
            series = setup.create_series(owner=request.user, **form.cleaned_data)
            return redirect("series_desk:overview", series.slug)
    context = {"all_series": series_of(request.user), "form": form}
    return render(request, "tournaments/series/desk/home.html", context)


@require_safe
@series_desk_view(Role.SCOREKEEPER)
def heading(request: DeskRequest, series: Series) -> HttpResponse:
    """What an open page polls, to learn that its user is shut out."""
    return render(request, "tournaments/series/desk/base.html", {"series": series})


@require_safe
@series_desk_view(Role.SCOREKEEPER)
def overview(request: DeskRequest, series: Series) -> HttpResponse:
    context = {
        "series": series,
        "events": series.events.all(),
        "free": events_of(request.user, Role.OWNER).filter(series=None),
    }
    return render(request, "tournaments/series/desk/overview.html", context)


@series_desk_view(Role.ORGANIZER)
def add_event(request: DeskRequest, series: Series, event_slug: str) -> HttpResponse:
    """Shows whom each player is taken to be, and then puts the event in."""
    event = find_event(event_slug)
    if role_in(event, request.user) != Role.OWNER:
        raise NotAllowed(_("Only the owner of %s can put it in a series.") % event.name)
    form = forms.MatchesForm(events.match_players(series, event), **posted(request))
    if form.is_valid():
        with refusals_on(form), noting() as lines:
            events.add_event(series=series, event=event, chosen=form.chosen, by=request.user)
            done = _("%(event)s is in %(series)s.") % {"event": event, "series": series}
            messages.success(request, " ".join([done, *lines]))
            return redirect("series_desk:overview", series.slug)
    context = {"series": series, "event": event, "form": form}
    return render(request, "tournaments/series/desk/add_event.html", context)


@require_POST
@series_desk_view(Role.ORGANIZER)
def take_event_out(request: DeskRequest, series: Series, event_slug: str) -> HttpResponse:
    with refusals_as_messages(request):
        event = find_event(event_slug)
        events.take_event_out(series=series, event=event, by=request.user)
        done = _("%(event)s is no longer in %(series)s.")
        messages.success(request, done % {"event": event, "series": series})
    return redirect("series_desk:overview", series.slug)


@series_desk_view(Role.ORGANIZER)
def settings(request: DeskRequest, series: Series) -> HttpResponse:
    form = forms.SettingsForm(series, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            setup.edit_series(series=series, name=form.cleaned_data["name"], settings=form.settings)
            messages.success(request, _("Saved."))
            return redirect(request.path)
    return render(
        request, "tournaments/series/desk/settings.html", {"series": series, "form": form}
    )


@require_POST
@series_desk_view(Role.OWNER)
def delete(request: DeskRequest, series: Series) -> HttpResponse:
    if "sure" not in request.POST:
        messages.error(request, _("Nothing was changed. Tick the box to delete the series."))
        return redirect("series_desk:settings", series.slug)
    setup.delete_series(series=series)
    messages.success(request, _("Deleted %s.") % series.name)
    return redirect("series_desk:home")


@series_desk_view(Role.ORGANIZER)
def staff(request: DeskRequest, series: Series) -> HttpResponse:
    known = User.objects.filter(memberships__event__series=series).distinct().order_by("username")
    form = forms.StaffForm(known, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            user, role = form.cleaned_data["user"], Role(form.cleaned_data["role"])
            setup.add_series_staff(series=series, user=user, role=role)
            return redirect(request.path)
    context = {"series": series, "form": form, "staff": series.staff.select_related("user")}
    return render(request, "tournaments/series/desk/staff.html", context)


@require_POST
@series_desk_view(Role.ORGANIZER)
def remove_staff(request: DeskRequest, series: Series, key: int) -> HttpResponse:
    with refusals_as_messages(request):
        setup.remove_series_staff(series=series, key=key)
    if series_of(request.user, Role.ORGANIZER).filter(pk=series.pk).exists():
        return redirect("series_desk:staff", series.slug)
    return redirect("desk:home")


@require_safe
@series_desk_view(Role.ORGANIZER)
def download(request: DeskRequest, series: Series) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    archive.export_series(series=series, file=file)
    file.seek(0)
    name = f"{series.slug}-{timezone.localtime():%Y-%m-%d-%H%M}.json"
    return FileResponse(file, as_attachment=True, filename=name)


@accepts_whole_events
@login_required
@once
def restore(request: DeskRequest) -> HttpResponse:
    require_organizer(request)
    form = forms.RestoreSeriesForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            file = form.cleaned_data["file"].file
            series, notes = archive.restore_series(file=file, owner=request.user)
            messages.success(request, _("Restored %s.") % series.name)
            for note in notes:
                messages.warning(request, note)
            return redirect("series_desk:overview", series.slug)
    return render(request, "tournaments/series/desk/restore.html", {"form": form})
