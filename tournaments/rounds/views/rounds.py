"""The desk's pages for running a paired stage, planning the next, and making the cut."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core.errors import NotFound
from tournaments.display.queries.pairings import Pairings
from tournaments.formats import FORMATS
from tournaments.formats.history import UNSETTLED, Status
from tournaments.formats.paired import latest_round
from tournaments.models import Event, Stage
from tournaments.results.forms.duel import example_win
from tournaments.results.picks import takes_picks
from tournaments.results.services import rulings
from tournaments.rounds.drafts import drafted_stage, is_paired_by_round
from tournaments.rounds.forms import PreviewForm, ReseedForm, StageForm, SwapForm, TableResultForm
from tournaments.rounds.queries import (
    RoundPreview,
    cautions_for,
    no_shows,
    preview_cut,
    preview_round,
)
from tournaments.rounds.services import pairing as pairing_services
from tournaments.rounds.services import room, stages
from tournaments.rounds.services.pairing import (
    discard_draft,
    matches_undone,
    pair_next,
    publish_draft,
    reseed_player,
    swap_players,
    undo_round,
)
from tournaments.shared.access import DeskRequest, desk_view
from tournaments.shared.pages import (
    asking_first,
    entry_with_badge,
    number_in,
    posted,
    refusals_as_messages,
    refusals_on,
)
from tournaments.shared.queries.events import Role
from tournaments.shared.queries.players import Admission
from tournaments.shared.queries.series import playing_elsewhere
from tournaments.shared.queries.stages import Progress, Step, first_seeding, next_stage, progress_of

CLOCK_BUTTONS: dict[str, Callable[..., None]] = {
    "pause": room.pause_clock,
    "resume": room.resume_clock,
    "clear": room.clear_clock,
}
PREVIEW_FORMS: dict[str, type[PreviewForm]] = {"swap_form": SwapForm, "reseed_form": ReseedForm}


@require_safe
@desk_view(Role.SCOREKEEPER)
def show(request: DeskRequest, event: Event) -> HttpResponse:
    progress = progress_of(event)
    may_wait = event.stage.draft or progress.step is Step.NEXT_STAGE
    if may_wait and (preview := _waiting(event)):
        return _render_preview(request, event, preview)
    if not event.stage.rules.has_rounds:
        return redirect("desk:stages", event.slug)
    return _render(request, event, progress)


@require_POST
@desk_view(Role.SCOREKEEPER)
def enter_result(request: DeskRequest, event: Event) -> HttpResponse:
    form = TableResultForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            player, opponent = (
                entry_with_badge(event, form.cleaned_data[key]) for key in ("player", "opponent")
            )
            with asking_first(
                request, event, _("Enter"), reverse("desk:rounds", args=[event.slug])
            ):
                match = rulings.enter_result(
                    player=player,
                    opponent=opponent,
                    submission=form.submission(),
                    match=form.cleaned_data["number"],
                    seen_version=form.cleaned_data["seen_version"],
                    by=request.user,
                )
            one, other = event.label(player), event.label(opponent)
            details = {"one": one, "other": other, "result": match.result}
            messages.success(request, _("%(one)s v %(other)s: %(result)s.") % details)
            return redirect("desk:rounds", event.slug)
    return _render(request, event, progress_of(event), HTTPStatus.UNPROCESSABLE_ENTITY, typed=form)


@require_POST
@desk_view(Role.ORGANIZER)
def pair(request: DeskRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        steps = (Step.START, Step.ROUND)  # A cut is made from its own page, which shows it.
        shown = request.POST.get("seeds", "").split()
        seeds = [int(each) for each in shown if each.isdecimal() and len(each) < 10]
        starts = _starts_at_once(request, event.stage)
        paired = pair_next(
            event=event,
            publish=starts,
            only=steps,
            seen_seeds=seeds if starts and seeds else None,
            by=request.user,
        )
        for caution in paired.cautions:
            messages.warning(request, caution)
    return redirect("desk:rounds", event.slug)


def _starts_at_once(request: DeskRequest, stage: Stage) -> bool:
    """The page showed the seeds, from which all else follows, and no preview was asked for."""
    return not ("preview" in request.POST or stage.draft or is_paired_by_round(stage))


@require_POST
@desk_view(Role.ORGANIZER)
def swap(request: DeskRequest, event: Event) -> HttpResponse:
    def change(data: dict[str, Any]) -> str:
        one, other = (entry_with_badge(event, data[key]) for key in ("one", "other"))
        swap_players(one=one, other=other, seen=data["seen"], by=request.user)
        return _("Swapped %(one)s with %(other)s.") % {"one": one, "other": other}

    return _change_preview(request, event, "swap_form", change)


@require_POST
@desk_view(Role.ORGANIZER)
def reseed(request: DeskRequest, event: Event) -> HttpResponse:
    def change(data: dict[str, Any]) -> str:
        entry = entry_with_badge(event, data["player"])
        reseed_player(entry=entry, seed=data["seed"], seen=data["seen"], by=request.user)
        return _("%(name)s is seed %(seed)d.") % {"name": entry, "seed": data["seed"]}

    return _change_preview(request, event, "reseed_form", change)


def _change_preview(
    request: DeskRequest, event: Event, name: str, change: Callable[[dict[str, Any]], str]
) -> HttpResponse:
    preview = _waiting(event)
    if preview is None:
        messages.error(request, _("No round is waiting to be published."))
        return redirect("desk:rounds", event.slug)
    form = PREVIEW_FORMS[name](preview.players, data=request.POST)
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, change(form.cleaned_data))
            return redirect("desk:rounds", event.slug)
    form.data = request.POST.dict() | {"seen": preview.digest}
    return _render_preview(request, event, preview, HTTPStatus.UNPROCESSABLE_ENTITY, **{name: form})


@require_POST
@desk_view(Role.ORGANIZER)
def publish(request: DeskRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        if "discard" in request.POST:
            discard_draft(event=event, by=request.user)
        else:
            paired = publish_draft(event=event, seen=request.POST.get("seen", ""), by=request.user)
            done = _("Published. Each player's card now shows their table.")
            started = _("Started stage %d.") % paired.stage.number
            messages.success(request, done if paired.round else started)
    return redirect("desk:rounds", event.slug)


@require_POST
@desk_view(Role.ORGANIZER)
def seat_latecomers(request: DeskRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        count = pairing_services.seat_latecomers(event=event, by=request.user)
        messages.success(request, _("Matches added: %d.") % count)
    return redirect("desk:rounds", event.slug)


@desk_view(Role.ORGANIZER)
def undo(request: DeskRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        with refusals_as_messages(request):
            seen = number_in(request.POST, "seen_version") or 0
            undo_round(event=event, with_results=True, seen_version=seen, by=request.user)
            messages.success(request, _("The pairing was undone."))
            return redirect("desk:rounds", event.slug)
        return redirect(request.path)
    matches = matches_undone(event.stage)
    played = [match for match in matches if match.result and len(match.players) > 1]
    context = {"event": event, "matches": matches, "played": played}
    return render(request, "tournaments/rounds/undo.html", context)


@require_POST
@desk_view(Role.ORGANIZER)
def set_clock(request: DeskRequest, event: Event) -> HttpResponse:
    action, minutes = request.POST.get("action", ""), number_in(request.POST, "minutes")
    with refusals_as_messages(request):
        if action == "start":
            room.start_clock(event=event, minutes=minutes, by=request.user)
        elif action == "add":
            room.extend_clock(event=event, minutes=minutes, by=request.user)
        elif action in CLOCK_BUTTONS:
            CLOCK_BUTTONS[action](event=event, by=request.user)
        else:
            raise NotFound(_("The desk has no such action."))
    return redirect("desk:rounds", event.slug)


def _waiting(event: Event) -> RoundPreview | None:
    stage = None if event.finished else drafted_stage(event)
    return preview_round(stage) if stage else None


def _render_preview(
    request: DeskRequest, event: Event, preview: RoundPreview, status: int = 200, **more: Any
) -> HttpResponse:
    seen = {"seen": preview.digest}
    forms = {name: form(preview.players, initial=seen) for name, form in PREVIEW_FORMS.items()}
    context = {
        "event": event,
        "stage": preview.stage,
        "preview": preview,
        "obstacle": progress_of(event).obstacle if preview.changes else "",
    }
    return render(request, "tournaments/rounds/preview.html", context | forms | more, status=status)


def _render(
    request: DeskRequest, event: Event, progress: Progress, status: int = 200, **more: Any
) -> HttpResponse:
    stage = event.stage
    if not stage.rules.has_rounds:
        raise NotFound(_("A free-for-all has no rounds."))
    # Read first, so that a report which comes in meanwhile cannot pass for one that was shown.
    in_play = stage.matches.filter(status__in=[Status.OPEN, *UNSETTLED])
    versions = dict(in_play.values_list("number", "version"))
    pairings = Pairings(stage)
    asked = number_in(request.GET, "round")
    number = asked if asked in pairings.rounds else pairings.current_round
    matches = pairings.by_table(number)
    out = [each for each in matches if each.in_play]
    seeding = [] if stage.started else first_seeding(stage)
    context = {
        "event": event,
        "stage": stage,
        "progress": progress,
        "no_shows": no_shows(event, progress),
        "next_round": latest_round(pairings.history) + 1,
        "planned_rounds": pairings.rules.planned_rounds(pairings.history),
        "is_complete": pairings.rules.is_complete(pairings.history),
        "seeding": [pairings.label(badge) for badge in seeding],
        "cautions": cautions_for(stage, seeding) + playing_elsewhere(event, seeding),
        "seeds": " ".join(map(str, seeding)),
        "rounds": pairings.rounds,
        "round": number,
        "title": pairings.title(number),
        "still_out": [(each, versions.get(each.number)) for each in out],
        "numbers_out": [each.number for each in out],
        "tables_out": [] if event.finished else [each for each in out if each.table],
        "done": [pairing for pairing in matches if not pairing.in_play],
        "example": example_win(stage, out[0].meeting if out else None),
        "unseated": pairings.unseated(),
        "fighters": Admission(event).fighters() if takes_picks(stage) else None,
    }
    return render(request, "tournaments/rounds/rounds.html", context | more, status=status)


@desk_view(Role.ORGANIZER)
def plan(request: DeskRequest, event: Event) -> HttpResponse:
    rules = FORMATS.get(request.GET.get("format", ""))
    form = rules and StageForm(rules, initial=stages.carried_over(event), **posted(request))
    if form and form.is_valid():
        with refusals_on(form):
            stage = stages.add_stage(
                event=event,
                format=form.rules.id,
                cut=form.cleaned_data["cut"],
                settings=form.settings,
                by=request.user,
            )
            messages.success(request, _("Added stage %d.") % stage.number)
            return redirect(request.path)
    following = next_stage(event)
    context = {
        "event": event,
        "stages": event.stages.all(),
        "formats": FORMATS.values(),
        "form": form,
        "following": following,
        "waiting": following and following.draft and _waiting(event),
        "previews_always": following and is_paired_by_round(following),
        "progress": progress_of(event),
        "cut": following and event.stage.started and preview_cut(event.stage, following),
    }
    return render(request, "tournaments/rounds/stages.html", context)


@require_POST
@desk_view(Role.ORGANIZER)
def remove(request: DeskRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        seen = number_in(request.POST, "number") or 0
        stages.remove_last_stage(event=event, seen_number=seen, by=request.user)
    return redirect("desk:stages", event.slug)


@require_POST
@desk_view(Role.ORGANIZER)
def make_cut(request: DeskRequest, event: Event) -> HttpResponse:
    ticked = set(request.POST.getlist("through"))
    with refusals_as_messages(request):
        paired = pair_next(
            event=event,
            publish=_starts_at_once(request, next_stage(event) or event.stage),
            only=[Step.NEXT_STAGE],
            seen_version=number_in(request.POST, "seen_version") or 0,
            prefer=[entry for entry in event.entries.all() if str(entry.badge) in ticked],
            by_lot="by_lot" in request.POST or request.POST.get("preview") == "by_lot",
            by=request.user,
        )
        if paired.stage.started:
            messages.success(request, _("Started stage %d.") % paired.stage.number)
        else:
            for caution in paired.cautions:
                messages.warning(request, caution)
        return redirect("desk:rounds", event.slug)
    return redirect("desk:stages", event.slug)
