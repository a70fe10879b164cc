"""The desk's page for planning stages and making the cut."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.formats import FORMATS
from tournaments.forms.paired import StageForm
from tournaments.models import Event
from tournaments.selectors.previews import preview_cut
from tournaments.selectors.progress import Step, next_stage, progress_of
from tournaments.selectors.staff import Role
from tournaments.services import rounds, stages
from tournaments.views.access import DeskRequest, desk_view
from tournaments.views.helpers import number_in, posted, refusals_as_messages, refusals_on


@desk_view(Role.ORGANIZER)
def plan(request: DeskRequest, event: Event) -> HttpResponse:
    rules = FORMATS.get(request.GET.get("format", ""))
    form = rules and StageForm(rules, **posted(request))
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
        "progress": progress_of(event),
        "cut": following and event.stage.started and preview_cut(event.stage, following),
    }
    return render(request, "tournaments/desk/stages.html", context)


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
        paired = rounds.pair_next(
            event=event,
            publish=False,
            only=[Step.NEXT_STAGE],
            seen_version=number_in(request.POST, "seen_version") or 0,
            prefer=[entry for entry in event.entries.all() if str(entry.badge) in ticked],
            by_lot="by_lot" in request.POST,
            by=request.user,
        )
        messages.success(request, _("Started stage %d.") % paired.stage.number)
        return redirect("desk:rounds", event.slug)
    return redirect("desk:stages", event.slug)
