"""The desk's pages about events as a whole, and about their staff."""

from collections.abc import Mapping
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core.addresses import absolute_url, is_loopback
from brawlboard.core.errors import NotFound
from brawlboard.forms import OrganizerForm
from brawlboard.storage.trouble import troubles
from tournaments.display.queries.live import live_standings
from tournaments.display.queries.standings import champions, event_standings
from tournaments.events import services
from tournaments.events.copying import copy_event
from tournaments.events.forms import (
    EditEventForm,
    InvitationForm,
    NewEventForm,
    PresetEventForm,
    SizeForm,
)
from tournaments.events.queries import loose_ends
from tournaments.events.tables import LogTable
from tournaments.formats import FORMATS, format_named
from tournaments.formats.presets import PRESETS, preset_named
from tournaments.models import Event
from tournaments.players.forms import NewPlayerForm
from tournaments.results.forms.duel import EnterResultForm
from tournaments.results.queries import (
    count_by_status,
    needing_the_desk,
    search_log,
    with_player_counts,
)
from tournaments.results.views import enter_typed
from tournaments.rounds.queries import no_shows, tables_out
from tournaments.shared.access import DeskRequest, desk_view
from tournaments.shared.journal import changing
from tournaments.shared.pages import (
    asking_first,
    paginated,
    posted,
    refusals_as_messages,
    refusals_on,
    require_organizer,
    search_text,
    stale_edit,
)
from tournaments.shared.queries.events import Role, events_of, restored_up_to, settings_mark
from tournaments.shared.queries.players import Admission
from tournaments.shared.queries.series import series_of, series_to_add_to
from tournaments.shared.queries.stages import progress_of
from tournaments.shared.receipts import once

WAITING_SHOWN = 100


@desk_view(Role.SCOREKEEPER)
def overview(request: DeskRequest, event: Event) -> HttpResponse:
    form = EnterResultForm(event.stage, **posted(request))
    choices = enter_typed(request, event, form) if form.is_valid() else []
    if form.is_valid() and not choices:
        return redirect(f"{request.path}?entered")
    entries, counts = list(event.entries.all()), count_by_status(event)
    progress = progress_of(event) if event.stage.rules.has_rounds else None
    context = {
        "event": event,
        "form": form,
        "counts": counts,
        "entries": entries,
        "player_count": len(live_standings(event).rows),
        "absent_count": sum(entry.active and not entry.checked_in for entry in entries),
        "no_shows": no_shows(event, progress) if progress and not event.finished else [],
        "tables_out": tables_out(event.stage) if progress and not event.finished else [],
        "storage_is_troubled": bool(troubles()),
        "sign_ups": 0 if event.finished else _undecided(event),
        "restored_up_to": restored_up_to(event),
        "choices": choices,
        **needing_the_desk(event, WAITING_SHOWN),
        "progress": progress,
        "play_is_over": bool(event.ends_at and event.ends_at < timezone.now()),
        "public_url": (public_url := absolute_url(event.get_absolute_url(), request)),
        "out_of_reach": is_loopback(public_url),
    }
    if request.is_organizer and _is_gathering(event, counts):
        context |= {"player_form": NewPlayerForm(event), "fighters": Admission(event).fighters()}
    return render(request, "tournaments/events/overview.html", context)


def _is_gathering(event: Event, counts: Mapping[str, int]) -> bool:
    """Until the first match, adding players is most of what the desk does."""
    return not (event.finished or event.stage.number > 1 or any(counts.values()))


def _undecided(event: Event) -> int:
    return event.sign_ups.filter(approved=False).count() if event.approve_sign_ups else 0


@require_safe
@login_required
def home(request: DeskRequest) -> HttpResponse:
    mine = list(with_player_counts(events_of(request.user)))
    context = {"events": mine, "has_demos": any(event.is_demo for event in mine)}
    context["running"] = [event for event in mine if not event.finished]
    context["finished"] = [event for event in mine if event.finished]
    context["has_own"] = not all(event.is_demo for event in mine)
    context["has_series"] = series_of(request.user).exists()
    return render(request, "tournaments/events/home.html", context)


@login_required
@once
def create(request: DeskRequest) -> HttpResponse:
    require_organizer(request)
    size, series = SizeForm(request.GET), request.GET.get("series")
    zone = ZoneInfo(services.local_zone())
    if "format" in request.GET:
        form = NewEventForm(format_named(request.GET["format"]), zone, **posted(request))
    elif "preset" in request.GET and size.is_valid():
        offer = size.offer_of(preset_named(request.GET["preset"]))
        form = PresetEventForm(offer, zone, **posted(request))
    else:
        context = {
            "form": size,
            "offers": [size.offer_of(each) for each in PRESETS.values() if size.is_valid()],
            "formats": FORMATS.values(),
        }
        return render(request, "tournaments/events/choose_format.html", context)
    if form.is_valid():
        with refusals_on(form):
            event = services.create_event(
                slug=form.cleaned_data["slug"],
                format=form.rules.id,
                name=form.cleaned_data["name"],
                settings=form.settings,
                owner=request.user,
                series=None if series is None else series_to_add_to(series, request.user),
                later_stages=form.later_stages,
            )
            return redirect("desk:overview", event.slug)
    return render(request, "tournaments/events/create.html", {"form": form, "size": size})


@desk_view(Role.ORGANIZER)
def settings(request: DeskRequest, event: Event) -> HttpResponse:
    form = EditEventForm(event, **posted(request))
    if form.is_valid():
        with refusals_on(form), changing(event) as current:
            if form.cleaned_data["seen_settings"] != settings_mark(current):
                raise stale_edit(form, EditEventForm(current), "seen_settings")
            name = form.cleaned_data["name"]
            with asking_first(request, event, _("Save")):
                services.edit_event(
                    event=current, name=name, settings=form.settings, by=request.user
                )
            messages.success(request, _("The settings are saved."))
            return redirect("desk:settings", event.slug)
    return render(request, "tournaments/events/settings.html", {"event": event, "form": form})


@desk_view(Role.ORGANIZER)
def finish(request: DeskRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        with refusals_as_messages(request):
            services.finish_event(event=event, by=request.user)
        return redirect("desk:finish", event.slug)
    leaders = champions(event_standings(event))
    context = {
        "event": event,
        "counts": count_by_status(event),
        "champions": leaders,
        "loose_ends": loose_ends(event, leaders),
    }
    return render(request, "tournaments/events/finish.html", context)


@require_POST
@desk_view(Role.ORGANIZER)
def reopen(request: DeskRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        services.reopen_event(event=event, by=request.user)
    return redirect("desk:overview", event.slug)


@require_POST
@desk_view(Role.ORGANIZER)
def run_again(request: DeskRequest, event: Event) -> HttpResponse:
    require_organizer(request)
    with refusals_as_messages(request):
        copy = copy_event(
            source=event, with_players="with_players" in request.POST, by=request.user
        )
        messages.success(request, _("This is the new event. Check its name under Settings."))
        return redirect("desk:overview", copy.slug)
    return redirect("desk:settings", event.slug)


@require_POST
@desk_view(Role.OWNER)
def delete(request: DeskRequest, event: Event) -> HttpResponse:
    if request.POST.get("confirm", "").strip() != event.slug:
        messages.error(request, _("Nothing was deleted. Type %s to delete the event.") % event.slug)
        return redirect("desk:settings", event.slug)
    services.delete_event(event=event)
    messages.success(request, _("Deleted %s.") % event.name)
    return redirect("desk:home")


@require_safe
@desk_view(Role.SCOREKEEPER)
def heading(request: DeskRequest, event: Event) -> HttpResponse:
    """What a page that is all forms polls, to learn of a finish or that its user is shut out."""
    return render(request, "tournaments/shared/desk_base.html", {"event": event})


@require_safe
@desk_view(Role.SCOREKEEPER)
def log(request: DeskRequest, event: Event) -> HttpResponse:
    table = paginated(request, LogTable(search_log(event, search_text(request)), event))
    return render(request, "tournaments/events/log.html", {"event": event, "table": table})


@desk_view(Role.ORGANIZER)
def members(request: DeskRequest, event: Event) -> HttpResponse:
    form, link = InvitationForm(**posted(request)), None
    if form.is_valid():
        role, note = Role(form.cleaned_data["role"]), form.cleaned_data["note"]
        key, form = request.POST.get("key", ""), InvitationForm()
        token = services.invite_staff(event=event, role=role, note=note, key=key, by=request.user)
        with refusals_as_messages(request):
            services.find_invitation(token)  # The page may be reloaded after it was used.
            link = absolute_url(reverse("invite", args=[token]), request)
    context = {
        "event": event,
        "form": form,
        "link": link,
        "out_of_reach": link and is_loopback(link),
        "memberships": event.memberships.select_related("user").order_by("pk"),
        "invitations": event.invitations.all(),
    }
    return render(request, "tournaments/events/staff.html", context)


@require_POST
@desk_view(Role.ORGANIZER)
def remove(request: DeskRequest, event: Event, key: int) -> HttpResponse:
    leaving = event.memberships.filter(pk=key, user=request.user).exists()
    with refusals_as_messages(request):
        services.remove_staff(event=event, key=key, by=request.user)
        if leaving:
            return redirect("desk:home")
    return redirect("desk:staff", event.slug)


@require_POST
@desk_view(Role.ORGANIZER)
def withdraw(request: DeskRequest, event: Event, key: int) -> HttpResponse:
    with refusals_as_messages(request):
        services.withdraw_invitation(event=event, key=key, by=request.user)
    return redirect("desk:staff", event.slug)


def invited(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link uses nothing up, since chat apps open links to preview them."""
    try:
        invitation = services.find_invitation(token)
    except NotFound as spent:
        return render(request, "accounts/setup_over.html", {"why": spent}, status=spent.status)
    user = request.user if isinstance(request.user, User) else None
    form = None if user else OrganizerForm(**posted(request))
    if form and form.is_valid():
        user = form.save(commit=False)
    if user is None or request.method != "POST":
        context = {"invitation": invitation, "form": form}
        return render(request, "tournaments/events/invited.html", context)
    event = services.accept_invitation(token=token, user=user)
    if form:
        login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect("desk:overview", event.slug)
