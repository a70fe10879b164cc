"""The desk's page for one table. `results.match` hands over to it, having checked the role."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tournaments.forms.multiplayer import TableForm
from tournaments.models import Event, Match
from tournaments.selectors.multiplayer import Sitting
from tournaments.services import results
from tournaments.services.journal import Stale
from tournaments.views.access import DeskRequest
from tournaments.views.helpers import go_back, number_in, posted, refusals_on


def table_page(request: DeskRequest, event: Event, match: Match) -> HttpResponse:
    table = Sitting(match)
    form = TableForm(table, start_from=table.report, **posted(request))
    if "void" in request.POST or form.is_valid():
        with refusals_on(form):
            messages.success(request, _rule_on(request, match, form))
            return go_back(request, request.path)
    context = {
        "event": event,
        "match": match,
        "table": table,
        "form": form,
        "history": match.results.select_related("by_user", "by_entry").defer("record").reverse(),
    }
    return render(request, "tournaments/multiplayer/desk.html", context)


def _rule_on(request: DeskRequest, match: Match, form: TableForm) -> str:
    seen = number_in(request.POST, "seen_version") or 0
    ruling: dict[str, Any] = {"match": match, "seen_version": seen, "by": request.user}
    try:
        if "void" in request.POST:
            results.void_match(**ruling)
            return _("Match %d is void.") % match.number
        ruled = results.correct_result(submission=form.submission(), **ruling)
    except Stale:
        form.resend_with(seen_version=match.version)
        raise
    details = {"table": ruled.table, "winners": ", ".join(Sitting(ruled).winners)}
    return _("Table %(table)d goes to %(winners)s.") % details
