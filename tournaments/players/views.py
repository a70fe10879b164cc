"""The desk's pages about the roster."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from brawlboard.core.addresses import absolute_url
from brawlboard.core.errors import NotAllowed, NotFound
from brawlboard.core.uploads import accepts_uploads
from tournaments.dice_table import services
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.imports.screen import ImportScreen
from tournaments.models import Entry, Event
from tournaments.players.forms import CopyRosterForm, EditPlayerForm, NewPlayerForm
from tournaments.players.services import joining, roster, sign_ups
from tournaments.players.services.roster import anonymize_player
from tournaments.players.services.roster_files import PlayerImporter
from tournaments.players.tables import RosterTable
from tournaments.rounds.services import room
from tournaments.shared import journal
from tournaments.shared.access import DeskRequest, desk_view
from tournaments.shared.pages import (
    asking_first,
    entry_with_badge,
    go_back,
    paginated,
    posted,
    refusals_as_messages,
    refusals_on,
    search_text,
    stale_edit,
)
from tournaments.shared.queries.dice_table import live_games
from tournaments.shared.queries.events import Role, events_of
from tournaments.shared.queries.places import list_moves, places_left
from tournaments.shared.queries.players import Admission, search_entries

ACTIONS: dict[str, tuple[Callable, str]] = {
    "drop": (roster.drop_player, gettext_noop("Drop")),
    "disqualify": (room.disqualify_player, gettext_noop("Disqualify")),
    "reinstate": (roster.reinstate_player, gettext_noop("Reinstate")),
    "replace-link": (roster.replace_private_link, gettext_noop("Replace both")),
    "call-off": (services.call_off_at_desk, gettext_noop("Call off their dice-table games")),
    "remove": (roster.remove_player, gettext_noop("Remove")),
}


@desk_view(Role.SCOREKEEPER)
def players(request: DeskRequest, event: Event) -> HttpResponse:
    _only_organizers_post(request)
    form = NewPlayerForm(event, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            applicant = joining.Applicant(**form.cleaned_data)
            entry = joining.add_player(event=event, applicant=applicant, by=request.user)
            messages.success(request, _("Added %s.") % entry)
            return go_back(request, reverse("desk:players", args=[event.slug]))
    table = RosterTable(search_entries(event.entries.all(), search_text(request)), event)
    left = places_left(event)
    context = {
        "sign_ups": event.sign_ups.all(),
        "list_moves": list_moves(event),
        "places_left": left,
        "places_taken": (event.max_players or 0) - (left or 0),
        "event": event,
        "form": form,
        "table": paginated(request, table),
        "fighters": Admission(event).fighters(),
    }
    return render(request, "tournaments/players/players.html", context)


@desk_view(Role.SCOREKEEPER)
def player(request: DeskRequest, event: Event, badge: int) -> HttpResponse:
    _only_organizers_post(request)
    entry = entry_with_badge(event, badge)
    form = EditPlayerForm(entry, **posted(request))
    if form.is_valid():
        with refusals_on(form), journal.changing_entry(entry) as current:
            details, fresh = dict(form.cleaned_data), EditPlayerForm(current)
            if details.pop("seen_details") != fresh["seen_details"].value():
                raise stale_edit(form, fresh, "seen_details")
            roster.change_fighter(entry=entry, fighter=details.pop("fighter"), by=request.user)
            roster.edit_player(entry=entry, **details, by=request.user)
            messages.success(request, _("Saved."))
            return redirect("desk:player", event.slug, badge)
    context = {
        "event": event,
        "card": PhoneCard(entry),
        "live_games": live_games(entry),
        "form": form,
        "fighters": Admission(event).fighters(),
        "private_url": absolute_url(entry.card_path, request),
    }
    return render(request, "tournaments/players/player.html", context)


@require_POST
@desk_view(Role.ORGANIZER)
def act_on_player(request: DeskRequest, event: Event, badge: int, action: str) -> HttpResponse:
    if action not in ACTIONS:
        raise NotFound(_("The desk has no such action."))
    entry = entry_with_badge(event, badge)
    (act, button), page = ACTIONS[action], reverse("desk:player", args=[event.slug, badge])
    with refusals_as_messages(request):
        with asking_first(request, event, _(button), page):
            act(entry=entry, by=request.user)
        done = event.log.exclude(message=sign_ups.MOVED_UP).first()
        messages.success(request, f"{entry}: {done}.")
    if event.entries.filter(pk=entry.pk).exists():
        return go_back(request, page)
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


DECISIONS: dict[str, tuple[Callable, str]] = {
    "approve": (sign_ups.approve, gettext_noop("Approve")),
    "let-in": (sign_ups.let_in, gettext_noop("Let in now")),
    "turn-away": (sign_ups.turn_away, gettext_noop("Take off the list")),
}


@require_POST
@desk_view(Role.ORGANIZER)
def decide_sign_up(request: DeskRequest, event: Event, key: int) -> HttpResponse:
    page = reverse("desk:players", args=[event.slug])
    if decision := DECISIONS.get(request.POST.get("decision", "")):
        decide, button = decision
        with refusals_as_messages(request):
            with asking_first(request, event, _(button), page):
                person = decide(event=event, key=key, by=request.user)
            if isinstance(person, Entry):
                messages.success(request, _("%s has a place.") % person)
            elif decide is sign_ups.approve:
                messages.success(request, _("%s is approved, and waits for a place.") % person)
    return redirect(page)


def _only_organizers_post(request: DeskRequest) -> None:
    if request.method == "POST" and not request.is_organizer:
        raise NotAllowed(_("Only an organizer can change the roster."))


@accepts_uploads
@desk_view(Role.ORGANIZER)
def preview_import(request: DeskRequest, event: Event) -> HttpResponse:
    others = events_of(request.user, Role.ORGANIZER).exclude(pk=event.pk)
    return _import_screen(request, event).respond(copy_form=others and CopyRosterForm(others))


@accepts_uploads
@require_POST
@desk_view(Role.ORGANIZER)
def import_players(request: DeskRequest, event: Event) -> HttpResponse:
    return _import_screen(request, event).respond()


@require_POST
@desk_view(Role.ORGANIZER)
def copy_roster(request: DeskRequest, event: Event) -> HttpResponse:
    form = CopyRosterForm(events_of(request.user, Role.ORGANIZER), data=request.POST)
    if form.is_valid():
        with refusals_on(form):
            added = joining.copy_roster(event=event, **form.cleaned_data, by=request.user)
            messages.success(request, _("Players added: %d.") % len(added))
            return redirect("desk:players", event.slug)
    return _import_screen(request, event).choose(copy_form=form)


def _import_screen(request: DeskRequest, event: Event) -> ImportScreen:
    start, finish, then = (
        reverse(f"desk:{page}", args=[event.slug])
        for page in ("preview_players", "import_players", "players")
    )
    template = "tournaments/players/import_players.html"
    return ImportScreen(request, PlayerImporter(event, request.user), start, finish, then, template)
