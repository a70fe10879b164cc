"""Sends a player's reports, from their own scorecard or from the kiosk."""

from dataclasses import asdict
from functools import partial
from http import HTTPStatus
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from brawlboard.core.errors import Conflict, NotAllowed
from brawlboard.views.problems import wants_json
from tournaments.checks.agreement import Action
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.formats.multiplayer.report import TableReport
from tournaments.models import Entry, Match
from tournaments.results.forms.multiplayer import TableForm
from tournaments.results.services import claims
from tournaments.results.services.claims import AlreadyCounts, SameMeeting, report_match
from tournaments.scorecard.forms import ReportForm
from tournaments.shared.access import card_view
from tournaments.shared.pages import number_in, posted
from tournaments.shared.queries.matches import facing_seats, find_match, match_json, match_numbered
from tournaments.shared.queries.multiplayer import TableMatch
from tournaments.shared.queries.players import find_entry
from tournaments.shared.receipts import Answer, answer_once


def send_report(form: ReportForm) -> Answer:
    entry = form.card.entry
    if not form.is_valid():
        return _invalid(form)

    def act() -> Answer:
        opponent = find_entry(entry.event, form.cleaned_data["opponent"])
        report = partial(claims.report_result, player=entry, opponent=opponent)
        which, is_answer = (
            form.which_match(opponent),
            form.cleaned_data["meeting"] not in ("", "new"),
        )
        try:
            try:
                sent = report(submission=form.submission(), **which)
            except SameMeeting as question:
                if not is_answer:
                    return _ask(question)
                # An outbox of an earlier release says "same" without saying as which.
                same = question.choices[0].match
                sent = report(submission=form.submission(), match=same)
        except AlreadyCounts as counted:
            if not (is_answer and counted.has_spoken):  # Or a dispute would be dropped unsaid.
                raise
            return Answer(HTTPStatus.OK, match_json(counted.match))
        return Answer(HTTPStatus.OK, match_json(sent.match, sent.players))

    return answer_once(player=entry, key=form.idempotency_key, act=act)


def _invalid(form: BaseForm) -> Answer:
    """Away from the form, an error about one of a table's rounds must say which."""
    problems = [
        f"{form[name].label}: {error}" if name.startswith("winner") else str(error)
        for name, errors in form.errors.items()
        for error in errors
    ]
    return Answer(HTTPStatus.UNPROCESSABLE_ENTITY, {"detail": " ".join(problems)})


def _ask(question: SameMeeting) -> Answer:
    asked = {"question": str(question), "on_own_card": question.on_own_card}
    return Answer(HTTPStatus.CONFLICT, asked | {"choices": list(map(asdict, question.choices))})


def show_refusal(form: ReportForm, answer: Answer) -> dict[str, Any]:
    """The context that shows the form again, with what was typed and why it did not go in."""
    form.renew_key()
    if "question" in answer.body:
        form.keep_record()
    if "detail" in answer.body and not form.errors:
        form.add_error(None, answer.body["detail"])
    return {"form": form, **answer.body}


ANSWERS = {
    Action.CONFIRM: claims.confirm_report,
    Action.DISPUTE: claims.dispute_report,
    Action.WITHDRAW: claims.withdraw_report,
}


def send_answer(entry: Entry, number: int, data: QueryDict, action: Action) -> Answer:
    def act() -> Answer:
        match, seen = match_numbered(entry.event, number), number_in(data, "seen_version")
        ANSWERS[action](match=match, player=entry, seen_version=seen)
        return Answer(HTTPStatus.OK, {"id": number})

    key = data.get("key", "")
    return answer_once(player=entry, key=key and f"{key} {number} {action}", act=act)


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@card_view
def report(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    """The player's own account of one match: a table's first report, or any match's change."""
    match = own_match(entry, number)
    if not match.stage.rules.records_wins_and_losses:
        return _report_table(request, entry, match)
    form = account_form(request, PhoneCard(entry), match)
    status = HTTPStatus.OK.value
    if form.is_bound:
        answer = send_account(form, match)
        if wants_json(request):
            return JsonResponse(answer.body, status=answer.status)
        if not answer.refused:
            return redirect(f"{entry.card_path}?sent={number}")
        status = answer.status
        show_refusal(form, answer)
    context = {"event": entry.event, "card": form.card, "form": form, "changing": match}
    return render(request, "tournaments/scorecard/account.html", context, status=status)


def own_match(entry: Entry, number: int) -> Match:
    match = find_match(entry.event, number)
    if entry not in match.players:
        raise NotAllowed(_("Match %d is not one of yours.") % number)
    return match


def account_form(request: HttpRequest, card: PhoneCard, match: Match) -> ReportForm:
    """It starts from what the player said last."""
    mine, theirs = facing_seats(match, card.entry)
    if theirs.entry is None:
        raise Conflict(_("Match %d has no opponent yet.") % match.number)
    own = card.say_in(match).own
    said = own.account.seen_from(mine.position) if own and own.account else None
    return ReportForm(card, against=theirs.entry, match=match, start_from=said, **posted(request))


def send_account(form: ReportForm, match: Match) -> Answer:
    if not form.is_valid():
        return _invalid(form)
    entry, seen = form.card.entry, form.cleaned_data["seen_version"]

    def act() -> Answer:
        report_match(match=match, player=entry, submission=form.submission(), seen_version=seen)
        return Answer(HTTPStatus.OK, {"id": match.number})

    return answer_once(player=entry, key=f"{match.number} {form.idempotency_key}", act=act)


def _report_table(request: HttpRequest, entry: Entry, match: Match) -> HttpResponse:
    table, own = TableMatch(match), PhoneCard(entry).say_in(match).own
    said = TableReport.kept_in(own.details) if own else None
    form = TableForm(table, start_from=said or table.report, **posted(request))
    status = HTTPStatus.OK.value

    def act() -> Answer:
        seen = form.cleaned_data["seen_version"]
        report_match(match=match, player=entry, submission=form.submission(), seen_version=seen)
        return Answer(HTTPStatus.OK, {"id": match.number})

    if form.is_bound:
        key = request.POST.get("key", "") and ascii(sorted(request.POST.lists()))
        answer = answer_once(player=entry, key=key, act=act) if form.is_valid() else _invalid(form)
        if wants_json(request):
            return JsonResponse(answer.body, status=answer.status)
        if not answer.refused:
            return redirect(entry.card_path)
        if not form.errors:
            form.add_error(None, answer.body["detail"])
        status = answer.status
    context = {"event": entry.event, "entry": entry, "table": table, "form": form}
    return render(request, "tournaments/scorecard/report_table.html", context, status=status)
