"""The desk's page for running a paired stage."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core.errors import NotFound
from tournaments.formats.paired import latest_round
from tournaments.forms.paired import SwapForm, TableResultForm
from tournaments.forms.results import example_win
from tournaments.models import Event
from tournaments.selectors.admission import Admission
from tournaments.selectors.no_shows import no_shows
from tournaments.selectors.pairings import Pairings
from tournaments.selectors.previews import cautions_for, preview_round
from tournaments.selectors.progress import Step, first_seeding, progress_of
from tournaments.selectors.staff import Role
from tournaments.services import clock, results, rounds
from tournaments.services.picks import takes_picks
from tournaments.views.access import DeskRequest, desk_view
from tournaments.views.helpers import (
    entry_with_badge,
    number_in,
    refusals_as_messages,
    refusals_on,
)

CLOCK_BUTTONS: dict[str, Callable[..., None]] = {
    "pause": clock.pause_clock,
    "resume": clock.resume_clock,
    "clear": clock.clear_clock,
}


@require_safe
@desk_view(Role.SCOREKEEPER)
def show(request: DeskRequest, event: Event) -> HttpResponse:
    if not event.stage.rules.paired:
        return redirect("desk:stages", event.slug)
    return _render(request, event)


@require_POST
@desk_view(Role.SCOREKEEPER)
def enter_result(request: DeskRequest, event: Event) -> HttpResponse:
    form = TableResultForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            player, opponent = (
                entry_with_badge(event, form.cleaned_data[key]) for key in ("player", "opponent")
            )
            match = results.enter_result(
                player=player, opponent=opponent, submission=form.submission(), by=request.user
            )
            one, other = event.label(player), event.label(opponent)
            details = {"one": one, "other": other, "result": match.result}
            messages.success(request, _("%(one)s v %(other)s: %(result)s.") % details)
            return redirect("desk:rounds", event.slug)
    return _render(request, event, HTTPStatus.UNPROCESSABLE_ENTITY, typed=form)


@require_POST
@desk_view(Role.ORGANIZER)
def pair(request: DeskRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        steps = (Step.START, Step.ROUND)  # A cut is made from its own page, which shows it.
        paired = rounds.pair_next(event=event, publish=False, only=steps, by=request.user)
        for caution in paired.cautions:
            messages.warning(request, caution)
    return redirect("desk:rounds", event.slug)


@require_POST
@desk_view(Role.ORGANIZER)
def swap(request: DeskRequest, event: Event) -> HttpResponse:
    preview = preview_round(event.stage)
    form = SwapForm(preview.players if preview else [], data=request.POST)
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            one, other = (entry_with_badge(event, data[key]) for key in ("one", "other"))
            rounds.swap_players(one=one, other=other, seen=data["seen"], by=request.user)
            messages.success(
                request, _("Swapped %(one)s with %(other)s.") % {"one": one, "other": other}
            )
            return redirect("desk:rounds", event.slug)
    if preview is None:
        messages.error(request, _("No round is waiting to be published."))
        return redirect("desk:rounds", event.slug)
    form.data = request.POST.dict() | {"seen": preview.digest}
    return _render(request, event, HTTPStatus.UNPROCESSABLE_ENTITY, swap_form=form)


@require_POST
@desk_view(Role.ORGANIZER)
def publish(request: DeskRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        if "discard" in request.POST:
            rounds.discard_draft(event=event, by=request.user)
        else:
            rounds.publish_draft(event=event, seen=request.POST.get("seen", ""), by=request.user)
            messages.success(request, _("Published. Each player's card now shows their table."))
    return redirect("desk:rounds", event.slug)


@require_POST
@desk_view(Role.ORGANIZER)
def seat_latecomers(request: DeskRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        count = rounds.seat_latecomers(event=event, by=request.user)
        messages.success(request, _("Matches added: %d.") % count)
    return redirect("desk:rounds", event.slug)


@desk_view(Role.ORGANIZER)
def undo(request: DeskRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        with refusals_as_messages(request):
            seen = number_in(request.POST, "seen_version") or 0
            rounds.undo_round(event=event, with_results=True, seen_version=seen, by=request.user)
            messages.success(request, _("The pairing was undone."))
            return redirect("desk:rounds", event.slug)
        return redirect(request.path)
    matches = rounds.matches_undone(event.stage)
    played = [match for match in matches if match.result and len(match.players) > 1]
    context = {"event": event, "matches": matches, "played": played}
    return render(request, "tournaments/desk/undo.html", context)


@require_POST
@desk_view(Role.SCOREKEEPER)
def set_clock(request: DeskRequest, event: Event) -> HttpResponse:
    action, minutes = request.POST.get("action", ""), number_in(request.POST, "minutes")
    with refusals_as_messages(request):
        if action == "start":
            clock.start_clock(event=event, minutes=minutes, by=request.user)
        elif action == "add":
            clock.extend_clock(event=event, minutes=minutes, by=request.user)
        elif action in CLOCK_BUTTONS:
            CLOCK_BUTTONS[action](event=event, by=request.user)
        else:
            raise NotFound(_("The desk has no such action."))
    return redirect("desk:rounds", event.slug)


def _render(request: DeskRequest, event: Event, status: int = 200, **more: Any) -> HttpResponse:
    stage = event.stage
    if not stage.rules.paired:
        raise NotFound(_("A free-for-all has no rounds."))
    pairings, preview = Pairings(stage), preview_round(stage)
    asked = number_in(request.GET, "round")
    number = asked if asked in pairings.rounds else pairings.current_round
    matches = pairings.by_table(number)
    seeding = [] if stage.started else first_seeding(stage)
    progress = progress_of(event)
    context = {
        "event": event,
        "stage": stage,
        "progress": progress,
        "no_shows": no_shows(event, progress),
        "next_round": latest_round(pairings.history) + 1,
        "planned_rounds": pairings.rules.planned_rounds(pairings.history),
        "is_complete": pairings.rules.is_complete(pairings.history),
        "seeding": [pairings.label(badge) for badge in seeding],
        "cautions": cautions_for(stage, seeding),
        "preview": preview,
        "swap_form": preview and SwapForm(preview.players, initial={"seen": preview.digest}),
        "rounds": pairings.rounds,
        "round": number,
        "title": pairings.title(number),
        "still_out": [pairing for pairing in matches if pairing.in_play],
        "done": [pairing for pairing in matches if not pairing.in_play],
        "example": example_win(stage),
        "unseated": pairings.unseated(),
        "fighters": Admission(event).fighters() if takes_picks(stage) else None,
    }
    return render(request, "tournaments/desk/rounds.html", context | more, status=status)
