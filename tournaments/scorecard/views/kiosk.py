"""A shared screen. It knows a player for one report, and never sees their private link."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from tournaments.checks.agreement import Action
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.models import Entry, Event, Match
from tournaments.scorecard.forms import PrivateCodeForm, ReportForm
from tournaments.scorecard.views.joining import entry_from_code, give_pass
from tournaments.scorecard.views.reporting import (
    ANSWERS,
    account_form,
    own_match,
    send_account,
    send_answer,
    send_report,
    show_refusal,
)
from tournaments.shared.access import event_view
from tournaments.shared.pages import number_in, posted
from tournaments.shared.receipts import Answer

VISIT_COOKIE = "kiosk"
LONGEST_VISIT_SECONDS = 600
IDLE_SECONDS = 60


@never_cache
@event_view
def welcome(request: HttpRequest, event: Event) -> HttpResponse:
    form = PrivateCodeForm(**posted(request))
    entry, status = entry_from_code(request, event, form)
    if entry is None:
        return _ask_for_code(request, event, status, form=form)
    # A redirect, so that going back cannot send the code again.
    response = redirect("events:kiosk_visit", event.slug, entry.badge)
    response.set_signed_cookie(
        VISIT_COOKIE,
        str(entry.badge),
        salt=entry.token,  # So that replacing the private link ends the visit.
        path=request.path,
        secure=request.is_secure(),
        httponly=True,
        samesite="Strict",
    )
    return give_pass(response, request, entry)


@never_cache
@event_view
def visit(request: HttpRequest, event: Event, badge: int) -> HttpResponse:
    entry = event.entries.filter(badge=badge).first()
    if entry is None or not request.get_signed_cookie(
        VISIT_COOKIE, default=None, salt=entry.token, max_age=LONGEST_VISIT_SECONDS
    ):
        if request.method == "POST":
            return _ask_for_code(request, event, HTTPStatus.FORBIDDEN, expired=True)
        return redirect("events:kiosk", event.slug)
    card = PhoneCard(entry)
    if number := number_in(request.GET, "change"):
        return _change(request, card, own_match(entry, number))
    if request.method != "POST":
        return _show_card(request, card)
    if number := number_in(request.POST, "match"):
        action = next((each for each in ANSWERS if each in request.POST), Action.CONFIRM)
        answer = send_answer(entry, number, request.POST, action)
        if answer.refused:
            return _show_card(request, card, answer.status, problem=answer.body["detail"])
        if action == Action.DISPUTE and not card.stage.rules.multiplayer:
            return redirect(f"{request.path}?change={number}")
        if action == Action.WITHDRAW:
            return redirect(f"{request.path}?withdrawn={number}")
        return _thank(request, entry, answer)
    form = ReportForm(card, **posted(request))
    answer = send_report(form)
    if answer.refused:
        return _show_card(request, card, answer.status, **show_refusal(form, answer))
    return _thank(request, entry, answer)


def _change(request: HttpRequest, card: PhoneCard, match: Match) -> HttpResponse:
    form, status = account_form(request, card, match), HTTPStatus.OK.value
    if form.is_bound:
        answer = send_account(form, match)
        if not answer.refused:
            return _thank(request, card.entry, answer)
        status = answer.status
        show_refusal(form, answer)
    return _show_card(request, card, status, form=form, changing=match)


def _show_card(
    request: HttpRequest, card: PhoneCard, status: int = 200, **more: Any
) -> HttpResponse:
    context = {"event": card.event, "card": card, "form": ReportForm(card), "kiosk": True}
    context |= {"idle_seconds": IDLE_SECONDS, **more}
    return render(request, "tournaments/scorecard/kiosk_visit.html", context, status=status)


def _thank(request: HttpRequest, entry: Entry, answer: Answer) -> HttpResponse:
    sent = next((x for x in PhoneCard(entry).lines if x.match.number == answer.body["id"]), None)
    return _ask_for_code(request, entry.event, receipt=sent)


def _ask_for_code(
    request: HttpRequest, event: Event, status: int = 200, **more: Any
) -> HttpResponse:
    context = {"event": event, "form": PrivateCodeForm(), "idle_seconds": IDLE_SECONDS, **more}
    response = render(request, "tournaments/scorecard/kiosk_welcome.html", context, status=status)
    response.delete_cookie(VISIT_COOKIE, path=reverse("events:kiosk", args=[event.slug]))
    return response
