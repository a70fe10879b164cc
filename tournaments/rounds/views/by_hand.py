"""The desk's page for typing in a Swiss round, or reading one from a file."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from tournaments.formats.paired import latest_round
from tournaments.models import Event
from tournaments.rounds.drafts import Draft, drafted_stage, opening_of
from tournaments.rounds.forms import ByHandForm
from tournaments.rounds.services.pairing import pair_next
from tournaments.shared.access import DeskRequest, desk_view
from tournaments.shared.pages import posted, refusals_on
from tournaments.shared.queries.events import Role
from tournaments.shared.queries.players import Roster
from tournaments.shared.queries.stages import Step, first_seeding, progress_of

STEPS = (Step.START, Step.ROUND)


@desk_view(Role.ORGANIZER)
def pair_by_hand(request: DeskRequest, event: Event) -> HttpResponse:
    progress, roster = progress_of(event), Roster(event)
    stage = drafted_stage(event) or event.stage
    # A cut is decided on its own page. Once that is done, its first round can be given here.
    cut = Draft.of(stage) if stage != event.stage else None
    steps = (Step.NEXT_STAGE,) if cut else STEPS
    history = opening_of(stage, cut.seeds) if cut else progress.history
    number = latest_round(history) + 1
    form = ByHandForm(roster, initial={"round": number}, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            given = form.rows()
            paired = pair_next(event=event, given=given, publish=False, only=steps, by=request.user)
            for caution in paired.cautions:
                messages.warning(request, caution)
            return redirect("desk:rounds", event.slug)
    playing = {each.badge for each in history.entrants} - history.gone
    badges = playing if event.stage.started else set(first_seeding(event.stage))
    players = [entry for badge, entry in roster.by_badge.items() if badge in badges]
    context = {
        "event": event,
        "stage": stage,
        "form": form,
        "number": form["round"].value(),
        "obstacle": progress.obstacle,
        "is_due": progress.step in steps and not (progress.obstacle or event.finished),
        "players": sorted(players, key=lambda each: each.key),
    }
    return render(request, "tournaments/rounds/by_hand.html", context)
