"""The desk's pages about results."""

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core.uploads import accepts_uploads
from tournaments.imports.screen import ImportScreen
from tournaments.models import Event, Match
from tournaments.models.matches import STATUS_LABELS
from tournaments.results.forms.duel import (
    CorrectionForm,
    EnterResultForm,
    WithRecord,
)
from tournaments.results.forms.multiplayer import TableForm
from tournaments.results.picks import takes_picks
from tournaments.results.queries import (
    count_by_status,
    search_matches,
    with_accounts,
)
from tournaments.results.services import result_files, rulings
from tournaments.results.tables import DeskMatchTable
from tournaments.results.wording import Candidate
from tournaments.shared.access import DeskRequest, desk_view
from tournaments.shared.journal import Stale
from tournaments.shared.pages import (
    asking_first,
    go_back,
    number_in,
    paginated,
    posted,
    refusals_as_messages,
    refusals_on,
    search_text,
)
from tournaments.shared.queries.events import Role
from tournaments.shared.queries.matches import find_match, match_numbered, with_players
from tournaments.shared.queries.multiplayer import TableMatch
from tournaments.shared.queries.players import Admission, find_entry


@require_safe
@desk_view(Role.SCOREKEEPER)
def matches(request: DeskRequest, event: Event) -> HttpResponse:
    status = request.GET.get("status", "")
    status = status if status in STATUS_LABELS else ""
    found = with_players(search_matches(event, search_text(request), status))
    counts = count_by_status(event)
    context = {
        "event": event,
        "table": paginated(request, DeskMatchTable(found, event)),
        "status": status,
        "statuses": [
            (key, label, counts[key]) for key, label in STATUS_LABELS.items() if counts[key]
        ],
    }
    return render(request, "tournaments/results/matches.html", context)


@desk_view(Role.SCOREKEEPER)
def match(request: DeskRequest, event: Event, number: int) -> HttpResponse:
    shown = find_match(event, number)
    if not shown.stage.rules.records_wins_and_losses:
        return table_page(request, event, shown)
    form = CorrectionForm(
        shown.stage, match=shown, initial={"seen_version": shown.version}, **posted(request)
    )
    if has_picks := takes_picks(shown.stage):
        form.add_fighters(shown)
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, _rule_on(request, shown, form))
            return go_back(request, request.path)
    context = {
        "event": event,
        "match": shown,
        "form": form,
        "fighters": has_picks and Admission(event).fighters(),
        **_said_of(shown),
    }
    return render(request, "tournaments/results/match.html", context)


@require_POST
@desk_view(Role.SCOREKEEPER)
def confirm(request: DeskRequest, event: Event) -> HttpResponse:
    ticked = [int(n) for n in request.POST.getlist("ticked") if n.isdecimal() and len(n) < 10]
    seen = _versions_seen(request)
    with refusals_as_messages(request):
        numbers = (seen or None) if "all" in request.POST else ticked
        count = rulings.confirm_matches(
            event=event, numbers=numbers, seen_versions=seen, by=request.user
        )
        messages.success(request, _("Reports confirmed: %d.") % count)
    return go_back(request, reverse("desk:overview", args=[event.slug]))


@require_POST
@desk_view(Role.SCOREKEEPER)
def settle_as_counts(request: DeskRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        seen = _versions_seen(request)
        count = rulings.settle_as_counts(event=event, seen_versions=seen, by=request.user)
        messages.success(request, _("Disputes settled: %d.") % count)
    return redirect("desk:overview", event.slug)


@require_POST
@desk_view(Role.SCOREKEEPER)
def merge(request: DeskRequest, event: Event, number: int) -> HttpResponse:
    with refusals_as_messages(request):
        home = rulings.merge_match(
            match=match_numbered(event, number),
            into=number_in(request.POST, "into") or 0,
            seen_version=number_in(request.POST, "seen_version"),
            by=request.user,
        )
        messages.success(request, _("That line is now part of match %d.") % home.number)
    return redirect("desk:overview", event.slug)


@require_POST
@desk_view(Role.SCOREKEEPER)
def withdraw_ruling(request: DeskRequest, event: Event, number: int) -> HttpResponse:
    with refusals_as_messages(request):
        back = reverse("desk:match", args=[event.slug, number])
        with asking_first(request, event, _("Withdraw the ruling"), back):
            match = rulings.withdraw_ruling(
                match=match_numbered(event, number),
                play_again="play_again" in request.POST,
                seen_version=number_in(request.POST, "seen_version"),
                cascade=True,
                by=request.user,
            )
        now = {"number": number, "status": match.get_status_display()}
        done = _("The ruling is withdrawn. Match %(number)d is now: %(status)s.")
        messages.success(request, done % now)
    return redirect("desk:match", event.slug, number)


def _versions_seen(request: DeskRequest) -> dict[int, int]:
    shown = re.findall(r"([0-9]{1,9}):([0-9]{1,9})", " ".join(request.POST.getlist("seen")))
    return {int(number): int(version) for number, version in shown}


def _said_of(match: Match) -> dict[str, Any]:
    return {
        "said": with_accounts([match])[0],
        "history": match.results.select_related("by_user", "by_entry").defer("record").reverse(),
        "claims": match.claims.select_related("entry").defer("record").reverse(),
    }


@accepts_uploads
@desk_view(Role.SCOREKEEPER)
def import_results(request: DeskRequest, event: Event) -> HttpResponse:
    importer = result_files.ResultImporter(event, request.user)
    then = reverse("desk:matches", args=[event.slug])
    return ImportScreen(request, importer, request.path, request.path, then).respond()


def enter_typed(request: DeskRequest, event: Event, form: EnterResultForm) -> Sequence[Candidate]:
    """Enters the result, or else returns the matches to ask about. A refusal goes on the form."""
    with refusals_on(form):
        player, opponent = (find_entry(event, form.cleaned_data[k]) for k in ("player", "opponent"))
        try:
            match = rulings.enter_result(
                player=player,
                opponent=opponent,
                submission=form.submission(),
                by=request.user,
                **form.which_match,
            )
        except rulings.WhichMatch as question:
            form.keep_record()
            return question.choices
        messages.success(request, _receipt(match))
    return []


def _rule_on(request: DeskRequest, match: Match, form: CorrectionForm) -> str:
    ruling: dict[str, Any] = {
        "match": match,
        "seen_version": form.cleaned_data["seen_version"],
        # A first result only moves its winner on, which needs no warning.
        "cascade": match.decided,
        "by": request.user,
    }
    try:
        with _asking_first(request, match, form):
            if "void" in request.POST:
                return _receipt(rulings.void_match(**ruling))
            return _receipt(rulings.correct_result(submission=form.submission(), **ruling))
    except Stale:
        # The page now shows the newer result, so sending the form again may replace it.
        form.data = request.POST.dict() | {"seen_version": match.version}
        raise


def _asking_first(
    request: DeskRequest, match: Match, form: WithRecord
) -> AbstractContextManager[None]:
    button = _("Void") if "void" in request.POST else _("Save")
    return asking_first(request, match.event, button, kept_record=form.record_to_keep)


def _receipt(match: Match) -> str:
    return _("Match %(number)d, %(players)s: %(result)s.") % {
        "number": match.number,
        "players": _(" v ").join(map(match.event.label, filter(None, match.players))),
        "result": match.result or match.get_status_display(),
    }


def table_page(request: DeskRequest, event: Event, match: Match) -> HttpResponse:
    table = TableMatch(match)
    form = TableForm(table, start_from=table.report, **posted(request))
    if form.is_valid() or "void" in request.POST:
        with refusals_on(form):
            messages.success(request, _rule_on_table(request, match, form))
            return go_back(request, request.path)
    context = {
        "event": event,
        "match": match,
        "table": table,
        "form": form,
        **_said_of(match),
    }
    return render(request, "tournaments/results/table.html", context)


def _rule_on_table(request: DeskRequest, match: Match, form: TableForm) -> str:
    seen = number_in(request.POST, "seen_version") or 0
    ruling: dict[str, Any] = {"match": match, "seen_version": seen, "by": request.user}
    try:
        with _asking_first(request, match, form):
            if "void" in request.POST:
                rulings.void_match(**ruling)
                return _("Match %d is void.") % match.number
            ruled = rulings.correct_result(submission=form.submission(), **ruling)
    except Stale:
        form.resend_with(seen_version=match.version)
        raise
    details = {"table": ruled.table, "winners": ", ".join(TableMatch(ruled).winners)}
    return _("Table %(table)d goes to %(winners)s.") % details
