"""A player's scorecard. The token in the address is the proof, so these need no CSRF token."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core.addresses import absolute_url
from brawlboard.server.polls import polled
from tournaments.forms.players import FighterForm
from tournaments.forms.results import ReportForm
from tournaments.models import Entry
from tournaments.selectors.admission import Admission
from tournaments.selectors.card_version import card_version
from tournaments.selectors.fights import suggest_opponents
from tournaments.selectors.scorecards import Card
from tournaments.services import roster
from tournaments.services.receipts import Answer
from tournaments.views.access import card_view
from tournaments.views.helpers import number_in, posted, refusals_on
from tournaments.views.joining import remember_player
from tournaments.views.reporting import send_answer, send_report, show_refusal


def render_card(request: HttpRequest, card: Card, status: int = 200, **more: Any) -> HttpResponse:
    sent, badge = request.GET.get("sent"), number_in(request.GET, "opponent")
    challenged = None if badge is None else card.event.entries.filter(badge=badge).first()
    context = {
        "event": card.event,
        "card": card,
        "form": ReportForm(card, initial={"opponent": f"#{badge}"}),
        "challenged": challenged,
        "meetings_left": challenged and card.meetings_left(challenged),
        "suggestions": suggest_opponents(card),
        "receipt": next((line for line in card.lines if str(line.match.number) == sent), None),
        "private_url": absolute_url(card.entry.card_path, request),
        "may_change_fighter": roster.may_change_fighter(card.entry),
    }
    return render(request, "tournaments/card/card.html", context | more, status=status)


@require_safe
@gzip_page
@polled(card_version)
@card_view
def card(request: HttpRequest, entry: Entry) -> HttpResponse:
    return remember_player(render_card(request, Card(entry)), request, entry)


@csrf_exempt
@card_view
def report(request: HttpRequest, entry: Entry) -> HttpResponse:
    if request.method != "POST":
        return redirect(entry.card_path)
    form = ReportForm(Card(entry), **posted(request))
    answer = send_report(form)
    if answer.refused and not _from_outbox(request):
        return render_card(request, form.card, answer.status, **show_refusal(form, answer))
    return _reply(request, entry, answer)


@csrf_exempt
@require_POST
@card_view
def confirm(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    return _reply(request, entry, send_answer(entry, number, request.POST, agrees=True))


@csrf_exempt
@require_POST
@card_view
def dispute(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    return _reply(request, entry, send_answer(entry, number, request.POST, agrees=False))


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


def _from_outbox(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def _reply(request: HttpRequest, entry: Entry, answer: Answer) -> HttpResponse:
    if _from_outbox(request):
        return JsonResponse(answer.body, status=answer.status)
    if answer.refused:
        return render_card(request, Card(entry), answer.status, problem=answer.body["detail"])
    return redirect(f"{entry.card_path}?sent={answer.body['id']}")
