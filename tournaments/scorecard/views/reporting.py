"""Sends a player's reports, from their own scorecard or from the kiosk."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from brawlboard.core.errors import NotAllowed
from tournaments.models import Entry
from tournaments.results.forms.duel import ReportForm
from tournaments.results.forms.multiplayer import TableForm
from tournaments.results.services import reports
from tournaments.results.services.beside_paper import SameMeeting
from tournaments.results.services.multiplayer import report_table
from tournaments.shared.access import card_view
from tournaments.shared.pages import number_in, posted
from tournaments.shared.queries.matches import find_match, match_json, match_numbered
from tournaments.shared.queries.multiplayer import Sitting
from tournaments.shared.queries.players import find_entry
from tournaments.shared.receipts import Answer, answer_once


def send_report(form: ReportForm) -> Answer:
    entry = form.card.entry
    if not form.is_valid():
        problems = " ".join(str(error) for errors in form.errors.values() for error in errors)
        return Answer(HTTPStatus.UNPROCESSABLE_ENTITY, {"detail": problems})

    def act() -> Answer:
        try:
            report = reports.report_result(
                player=entry,
                opponent=find_entry(entry.event, form.cleaned_data["opponent"]),
                submission=form.submission(),
                new_meeting=form.new_meeting,
            )
        except SameMeeting as question:
            asked = {"question": str(question), "on_own_card": question.on_own_card}
            return Answer(HTTPStatus.CONFLICT, asked)
        return Answer(HTTPStatus.OK, match_json(report.match, report.players))

    return answer_once(player=entry, key=form.idempotency_key, act=act)


def show_refusal(form: ReportForm, answer: Answer) -> dict[str, Any]:
    """The context that shows the form again, with what was typed and why it did not go in."""
    form.renew_key()
    if "detail" in answer.body and not form.errors:
        form.add_error(None, answer.body["detail"])
    return {"form": form, **answer.body}


def send_answer(entry: Entry, number: int, data: QueryDict, *, agrees: bool) -> Answer:
    """Confirms or disputes the opponent's report."""

    def act() -> Answer:
        match = match_numbered(entry.event, number)
        if agrees:
            seen = number_in(data, "seen_version")
            reports.confirm_report(match=match, player=entry, seen_version=seen)
        else:
            reports.dispute_report(match=match, player=entry)
        return Answer(HTTPStatus.OK, {"id": number})

    key = data.get("key", "")
    return answer_once(player=entry, key=key and f"{key} {number} {agrees}", act=act)


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@card_view
def report(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    match = find_match(entry.event, number)
    if entry not in match.players:
        raise NotAllowed(_("Match %d is not one of yours.") % number)
    table = Sitting(match)
    own = table.objections.get(table.entries.index(entry))
    form = TableForm(table, start_from=own or table.report, **posted(request))
    status: int = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK

    def act() -> Answer:
        report_table(match=match, player=entry, submission=form.submission())
        return Answer(HTTPStatus.OK, {})

    if form.is_valid():
        answer = answer_once(player=entry, key="", act=act)  # The same report twice adds nothing.
        if not answer.refused:
            return redirect(entry.card_path)
        form.add_error(None, answer.body["detail"])
        status = answer.status
    context = {"event": entry.event, "entry": entry, "table": table, "form": form}
    return render(request, "tournaments/scorecard/report_table.html", context, status=status)
