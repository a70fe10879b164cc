"""The desk's pages about the roster."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from brawlboard.core.addresses import absolute_url
from brawlboard.core.errors import NotAllowed, NotFound
from tournaments.forms.players import (
    EditPlayerForm,
    NewPlayerForm,
)
from tournaments.listings.desk import RosterTable
from tournaments.models import Event
from tournaments.selectors.admission import Admission
from tournaments.selectors.dice_table import live_games
from tournaments.selectors.roster import search_entries
from tournaments.selectors.scorecards import Card
from tournaments.selectors.staff import Role
from tournaments.services import dice_table, enrolment, room, roster
from tournaments.services.anonymizing import anonymize_player
from tournaments.views.access import DeskRequest, desk_view
from tournaments.views.helpers import (
    entry_with_badge,
    go_back,
    paginated,
    posted,
    refusals_as_messages,
    refusals_on,
    search_text,
    stale_edit,
)

ACTIONS: dict[str, Callable] = {
    "drop": roster.drop_player,
    "disqualify": room.disqualify_player,
    "reinstate": roster.reinstate_player,
    "replace-link": roster.replace_private_link,
    "call-off": dice_table.call_off_at_desk,
    "remove": roster.remove_player,
}


@desk_view(Role.SCOREKEEPER)
def players(request: DeskRequest, event: Event) -> HttpResponse:
    _only_organizers_post(request)
    form = NewPlayerForm(event, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            applicant = enrolment.Applicant(**form.cleaned_data)
            entry = enrolment.add_player(event=event, applicant=applicant, by=request.user)
            messages.success(request, _("Added %s.") % entry)
            return redirect("desk:players", event.slug)
    table = RosterTable(search_entries(event.entries.all(), search_text(request)), event)
    context = {
        "event": event,
        "form": form,
        "table": paginated(request, table),
        "fighters": Admission(event).fighters(),
    }
    return render(request, "tournaments/desk/players.html", context)


@desk_view(Role.SCOREKEEPER)
def player(request: DeskRequest, event: Event, badge: int) -> HttpResponse:
    _only_organizers_post(request)
    entry = entry_with_badge(event, badge)
    form = EditPlayerForm(entry, **posted(request))
    if form.is_valid():
        with refusals_on(form), roster.changing_entry(entry) as current:
            details, fresh = dict(form.cleaned_data), EditPlayerForm(current)
            if details.pop("seen_details") != fresh["seen_details"].value():
                raise stale_edit(form, fresh, "seen_details")
            roster.change_fighter(entry=entry, fighter=details.pop("fighter"), by=request.user)
            roster.edit_player(entry=entry, **details, by=request.user)
            messages.success(request, _("Saved."))
            return redirect("desk:player", event.slug, badge)
    context = {
        "event": event,
        "card": Card(entry),
        "live_games": live_games(entry),
        "form": form,
        "fighters": Admission(event).fighters(),
        "private_url": absolute_url(entry.card_path, request),
    }
    return render(request, "tournaments/desk/player.html", context)


@require_POST
@desk_view(Role.ORGANIZER)
def act_on_player(request: DeskRequest, event: Event, badge: int, action: str) -> HttpResponse:
    if action not in ACTIONS:
        raise NotFound(_("The desk has no such action."))
    entry = entry_with_badge(event, badge)
    with refusals_as_messages(request):
        ACTIONS[action](entry=entry, by=request.user)
        messages.success(request, f"{entry}: {event.log.first()}.")
    if event.entries.filter(pk=entry.pk).exists():
        return go_back(request, reverse("desk:player", args=[event.slug, badge]))
    return redirect("desk:players", event.slug)


@require_POST
@desk_view(Role.ORGANIZER)
def anonymize(request: DeskRequest, event: Event, badge: int) -> HttpResponse:
    entry = entry_with_badge(event, badge)
    if "sure" in request.POST:
        entry = anonymize_player(entry=entry, by=request.user)
        messages.success(request, _("This player is now %s.") % entry.name)
    else:
        messages.error(request, _("Nothing was changed. Tick the box to anonymize this player."))
    return redirect("desk:player", event.slug, badge)


def _only_organizers_post(request: DeskRequest) -> None:
    if request.method == "POST" and not request.is_organizer:
        raise NotAllowed(_("Only an organizer can change the roster."))
