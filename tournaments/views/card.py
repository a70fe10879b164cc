"""A player's scorecard. The token in the address is the proof, so these need no CSRF token."""

import time
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import etag, require_POST, require_safe

from brawlboard.core.addresses import absolute_url
from tournaments.forms.players import FighterForm
from tournaments.forms.results import ReportForm
from tournaments.models import Entry
from tournaments.selectors.admission import Admission
from tournaments.selectors.matches import find_match, match_json
from tournaments.selectors.roster import find_entry
from tournaments.selectors.scorecards import Card
from tournaments.services import reports, roster
from tournaments.services.receipts import Answer, answer_once
from tournaments.views.access import card_view
from tournaments.views.helpers import posted, refusals_on
from tournaments.views.joining import remember_player

RANK_REFRESH_SECONDS = 20


def card_version(request: HttpRequest, entry: Entry) -> str:
    """Changes at once with the player's own matches, and now and then for everyone else's."""
    own = entry.seats.filter(match__published=True).aggregate(Count("pk"), Sum("match__version"))
    period = int(time.time() + entry.badge) // RANK_REFRESH_SECONDS
    return "-".join(map(str, (*own.values(), entry.status, entry.event.finished, period)))


def render_card(request: HttpRequest, card: Card, status: int = 200, **more: Any) -> HttpResponse:
    sent = request.GET.get("sent")
    context = {
        "event": card.event,
        "card": card,
        "form": ReportForm(card, initial={"opponent": f"#{request.GET.get('opponent')}"}),
        "receipt": next((line for line in card.lines if str(line.match.number) == sent), None),
        "private_url": absolute_url(card.entry.card_path, request),
        "may_change_fighter": roster.may_change_fighter(card.entry),
    }
    return render(request, "tournaments/card/card.html", context | more, status=status)


@require_safe
@card_view
@etag(card_version)
def card(request: HttpRequest, entry: Entry) -> HttpResponse:
    return remember_player(render_card(request, Card(entry)), request, entry)


@csrf_exempt
@card_view
def report(request: HttpRequest, entry: Entry) -> HttpResponse:
    if request.method != "POST":
        return redirect(entry.card_path)
    form = ReportForm(Card(entry), **posted(request))
    if not form.is_valid():
        return render_card(request, form.card, HTTPStatus.UNPROCESSABLE_ENTITY, form=form)
    answer = send_report(entry, form)
    if not answer.refused:
        return redirect(f"{entry.card_path}?sent={answer.body['id']}")
    form.renew_key()
    question = answer.body.get("question")
    if not question:
        form.add_error(None, answer.body["detail"])
    return render_card(request, form.card, answer.status, form=form, question=question)


def send_report(entry: Entry, form: ReportForm) -> Answer:
    def act() -> Answer:
        try:
            report = reports.report_result(
                player=entry,
                opponent=find_entry(entry.event, form.cleaned_data["opponent"]),
                submission=form.submission(),
                new_meeting=form.new_meeting,
            )
        except reports.SameMeeting as question:
            return Answer(HTTPStatus.CONFLICT, {"question": str(question)})
        return Answer(HTTPStatus.OK, match_json(report.match))

    return answer_once(player=entry, key=form.idempotency_key, act=act)


@csrf_exempt
@require_POST
@card_view
def confirm(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    seen = request.POST.get("seen_version", "")
    version = int(seen) if seen.isdecimal() and len(seen) < 10 else None
    return _answer(request, entry, number, reports.confirm_report, seen_version=version)


@csrf_exempt
@require_POST
@card_view
def dispute(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    return _answer(request, entry, number, reports.dispute_report)


@csrf_exempt
@card_view
def fighter(request: HttpRequest, entry: Entry) -> HttpResponse:
    form = FighterForm(entry.event, initial={"fighter": entry.fighter_name}, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            roster.change_fighter(entry=entry, fighter=form.cleaned_data["fighter"], by=entry)
            return redirect(entry.card_path)
    fighters = Admission(entry.event).fighters()
    context = {"event": entry.event, "entry": entry, "form": form, "fighters": fighters}
    return render(request, "tournaments/card/fighter.html", context)


@csrf_exempt
@require_POST
@card_view
def leave(request: HttpRequest, entry: Entry) -> HttpResponse:
    if entry.active:
        roster.drop_player(entry=entry, by=entry)
    return redirect(entry.card_path)


def _answer(
    request: HttpRequest, entry: Entry, number: int, service: Callable, **arguments: Any
) -> HttpResponse:
    def act() -> Answer:
        service(match=find_match(entry.event, number), player=entry, **arguments)
        return Answer(HTTPStatus.OK, {})

    answer = answer_once(player=entry, key="", act=act)
    if answer.refused:
        return render_card(request, Card(entry), answer.status, problem=answer.body["detail"])
    return redirect(f"{entry.card_path}?sent={number}")
