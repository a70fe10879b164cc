"""The desk's pages about events as a whole."""

from zoneinfo import ZoneInfo

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core.errors import NotFound
from tournaments.demo import create_demo_events
from tournaments.files.exports import CONTENT_TYPES, EXPORTS, export_file
from tournaments.formats import FORMATS, format_named
from tournaments.forms.settings import EditEventForm, NewEventForm
from tournaments.listings.desk import LogTable
from tournaments.models import Event
from tournaments.selectors.desk import count_by_status, search_log, with_player_counts
from tournaments.selectors.events import settings_mark
from tournaments.selectors.loose_ends import loose_ends
from tournaments.selectors.staff import Role, events_of
from tournaments.selectors.standings import champions, event_standings
from tournaments.services import events
from tournaments.services.journal import changing
from tournaments.views.access import DeskRequest, desk_view
from tournaments.views.helpers import (
    paginated,
    posted,
    refusals_as_messages,
    refusals_on,
    require_organizer,
    search_text,
    stale_edit,
)


@require_safe
@login_required
def home(request: DeskRequest) -> HttpResponse:
    mine = list(with_player_counts(events_of(request.user)))
    context = {"events": mine, "has_demos": any(event.is_demo for event in mine)}
    return render(request, "tournaments/desk/home.html", context)


@login_required
def create(request: DeskRequest) -> HttpResponse:
    require_organizer(request)
    if "format" not in request.GET:
        return render(request, "tournaments/desk/choose_format.html", {"formats": FORMATS.values()})
    rules = format_named(request.GET["format"])
    form = NewEventForm(rules, ZoneInfo(events.local_zone()), **posted(request))
    if form.is_valid():
        with refusals_on(form):
            event = events.create_event(
                slug=form.cleaned_data["slug"],
                format=rules.id,
                name=form.cleaned_data["name"],
                settings=form.settings,
                owner=request.user,
            )
            return redirect("desk:overview", event.slug)
    return render(request, "tournaments/desk/create.html", {"form": form})


@require_POST
@login_required
def add_demos(request: DeskRequest) -> HttpResponse:
    require_organizer(request)
    create_demo_events(owner=request.user)
    return redirect("desk:home")


@require_POST
@login_required
def delete_demos(request: DeskRequest) -> HttpResponse:
    require_organizer(request)
    for event in events_of(request.user, Role.OWNER).filter(is_demo=True):
        events.delete_event(event=event)
    messages.success(request, _("The demo events are gone."))
    return redirect("desk:home")


@desk_view(Role.ORGANIZER)
def settings(request: DeskRequest, event: Event) -> HttpResponse:
    form = EditEventForm(event, **posted(request))
    if form.is_valid():
        with refusals_on(form), changing(event) as current:
            if form.cleaned_data["seen_settings"] != settings_mark(current):
                raise stale_edit(form, EditEventForm(current), "seen_settings")
            name = form.cleaned_data["name"]
            events.edit_event(event=current, name=name, settings=form.settings, by=request.user)
            messages.success(request, _("The settings are saved."))
            return redirect("desk:settings", event.slug)
    return render(request, "tournaments/desk/settings.html", {"event": event, "form": form})


@desk_view(Role.ORGANIZER)
def finish(request: DeskRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        with refusals_as_messages(request):
            events.finish_event(event=event, by=request.user)
        return redirect("desk:finish", event.slug)
    leaders = champions(event_standings(event))
    context = {
        "event": event,
        "counts": count_by_status(event),
        "champions": leaders,
        "loose_ends": loose_ends(event, leaders),
    }
    return render(request, "tournaments/desk/finish.html", context)


@require_POST
@desk_view(Role.ORGANIZER)
def reopen(request: DeskRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        events.reopen_event(event=event, by=request.user)
    return redirect("desk:overview", event.slug)


@require_POST
@desk_view(Role.OWNER)
def delete(request: DeskRequest, event: Event) -> HttpResponse:
    if request.POST.get("confirm", "").strip() != event.slug:
        messages.error(request, _("Nothing was deleted. Type %s to delete the event.") % event.slug)
        return redirect("desk:settings", event.slug)
    events.delete_event(event=event)
    messages.success(request, _("Deleted %s.") % event.name)
    return redirect("desk:home")


@require_safe
@desk_view(Role.SCOREKEEPER)
def log(request: DeskRequest, event: Event) -> HttpResponse:
    table = paginated(request, LogTable(search_log(event, search_text(request)), event))
    return render(request, "tournaments/desk/log.html", {"event": event, "table": table})


@require_safe
@desk_view(Role.SCOREKEEPER)
def export(request: DeskRequest, event: Event, what: str, kind: str) -> HttpResponse:
    if what not in EXPORTS or kind not in CONTENT_TYPES:
        raise NotFound(_("The standings and the matches come as csv, xlsx or json."))
    disposition = content_disposition_header(True, f"{event.slug}-{what}.{kind}")
    return HttpResponse(
        export_file(event, what, kind),
        content_type=CONTENT_TYPES[kind],
        headers={"Content-Disposition": disposition},
    )
