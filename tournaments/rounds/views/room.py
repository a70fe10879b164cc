"""The desk's page for check-in, seeds and tables."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.models import Entry, Event
from tournaments.rounds.forms import PlaceForm
from tournaments.rounds.services import room
from tournaments.shared.access import DeskRequest, desk_view
from tournaments.shared.journal import changing
from tournaments.shared.pages import (
    entry_with_badge,
    go_back,
    number_in,
    refusals_as_messages,
    search_text,
)
from tournaments.shared.queries.events import Role
from tournaments.shared.queries.matches import find_match
from tournaments.shared.queries.players import search_entries

PLAYERS_A_PAGE = 50


@require_safe
@desk_view(Role.ORGANIZER)
def check_in_list(request: DeskRequest, event: Event) -> HttpResponse:
    playing = event.entries.filter(status=Entry.Status.ACTIVE)
    found = search_entries(playing, search_text(request)).order_by("checked_in", "key", "badge")
    context = {
        "event": event,
        "page": Paginator(found, PLAYERS_A_PAGE).get_page(request.GET.get("page")),
        "here": playing.filter(checked_in=True).count(),
        "absent": playing.filter(checked_in=False).count(),
    }
    return render(request, "tournaments/rounds/check_in.html", context)


@require_POST
@desk_view(Role.ORGANIZER)
def check_in_everyone(request: DeskRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        if "open" in request.POST:
            room.open_check_in(event=event, by=request.user)
        else:
            room.check_in(event=event, by=request.user)
    return _back(request, event)


@require_POST
@desk_view(Role.ORGANIZER)
def check_in_player(request: DeskRequest, event: Event, badge: int) -> HttpResponse:
    entry = entry_with_badge(event, badge)
    with refusals_as_messages(request):
        if "absent" in request.POST:
            room.mark_absent(entry=entry, by=request.user)
        else:
            room.check_in(event=event, badges=[badge], by=request.user)
            messages.success(request, _("%s is checked in.") % entry)
    return _back(request, event)


@require_POST
@desk_view(Role.ORGANIZER)
def place_player(request: DeskRequest, event: Event, badge: int) -> HttpResponse:
    entry, form = entry_with_badge(event, badge), PlaceForm(request.POST)
    for field in form:
        for error in field.errors:
            messages.error(request, f"{field.label} {field.data}: {error}")
    if form.is_valid():
        with refusals_as_messages(request), changing(event):
            if "seed" in request.POST:
                seeds = {badge: form.cleaned_data["seed"]}
                room.set_seeds(event=event, seeds=seeds, by=request.user)
            if form.cleaned_data["table"] != entry.fixed_table:
                room.fix_table(entry=entry, table=form.cleaned_data["table"], by=request.user)
            messages.success(request, _("Saved %s.") % entry)
    return _back(request, event)


@require_POST
@desk_view(Role.ORGANIZER)
def move_match(request: DeskRequest, event: Event, number: int) -> HttpResponse:
    match, table = find_match(event, number), number_in(request.POST, "table") or 0
    with refusals_as_messages(request):
        room.move_match(match=match, table=table, by=request.user)
        messages.success(
            request, _("Match %(match)d is at table %(table)d.") % {"match": number, "table": table}
        )
    return go_back(request, reverse("desk:match", args=[event.slug, number]))


def _back(request: DeskRequest, event: Event) -> HttpResponse:
    return go_back(request, reverse("desk:check_in", args=[event.slug]))
