"""Sends a player's forms, each at most once, from their own card or from the kiosk."""

from http import HTTPStatus
from typing import Any

from django.http import QueryDict

from tournaments.forms.results import ReportForm
from tournaments.models import Entry
from tournaments.selectors.matches import match_json, match_numbered
from tournaments.selectors.roster import find_entry
from tournaments.services import reports
from tournaments.services.beside_paper import SameMeeting
from tournaments.services.receipts import Answer, answer_once
from tournaments.views.helpers import number_in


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
