"""A shared screen. It knows a player for one report, and never sees their private link."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth import logout
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from brawlboard.core.errors import Refused
from brawlboard.storage.storage_errors import explain_storage_error
from brawlboard.views.problems import storage_problem, wants_json
from tournaments.checks.agreement import Action
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.models import Entry, Event, Series
from tournaments.scorecard.forms import PrivateCodeForm, ReportForm
from tournaments.scorecard.passes import forget_members
from tournaments.scorecard.views.joining import entry_from_code, forget_player, trust_browser
from tournaments.scorecard.views.reporting import (
    ANSWERS,
    account_form,
    own_match,
    send_account,
    send_answer,
    send_report,
    show_refusal,
)
from tournaments.scorecard.visits import (
    IDLE_SECONDS,
    MEMBER_VISIT_COOKIE,
    VISIT_COOKIE,
    View,
    Visit,
    kiosk_path,
    mark_as_kiosk,
    place_served,
)
from tournaments.shared.access import event_view
from tournaments.shared.pages import number_in, posted
from tournaments.shared.receipts import Answer


def at_a_kiosk(door: Callable[[View], View]) -> Callable[[View], View]:
    """Calls `view(request, place, visit)`, in a browser that is left knowing nobody else."""

    def decorate(view: View) -> View:
        @never_cache
        @door
        @wraps(view)
        def kiosk(request: HttpRequest, place: Event | Series, **kwargs: Any) -> HttpResponseBase:
            front = kiosk_path(place)
            if request.user.is_authenticated:
                if request.method != "POST" and request.path != front:
                    return redirect(front)
                if request.method != "POST":
                    page = "tournaments/scorecard/kiosk_open.html"
                    return render(request, page, {"place": place, "front": front})
                logout(request)
            visit = Visit(
                request, VISIT_COOKIE if isinstance(place, Event) else MEMBER_VISIT_COOKIE
            )
            try:
                response = view(request, place, visit, **kwargs)
            except (Refused, DatabaseError) as error:
                response = _explain(request, place, error)
            mark_as_kiosk(response, request)
            forget_members(response, request)
            if isinstance(place, Event):
                forget_player(response, request, place)
            _carry(visit, response, request, path=front)
            return response

        return kiosk

    return decorate


kiosk_view = at_a_kiosk(event_view)


@kiosk_view
def welcome(request: HttpRequest, event: Event, visit: Visit) -> HttpResponse:
    visit.end()
    if "end" in request.POST:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if "sign_out" in request.POST:
        return redirect(request.path)
    if request.method != "POST" and (served := place_served(request, event)) != event:
        return redirect(kiosk_path(served))
    form = PrivateCodeForm(**posted(request))
    entry, status = entry_from_code(request, event, form)
    if entry is None:
        return ask_for_code(request, event, status, form=form)
    visit.begin(entry)
    return _go_to_card(request, entry)


def begin_visit(request: HttpRequest, entry: Entry) -> HttpResponse:
    """For the kiosk of a series, which hands a player over to that of their event."""
    visit, response = Visit(request), _go_to_card(request, entry)
    visit.begin(entry)
    _carry(visit, response, request, path=kiosk_path(entry.event))
    return response


def _go_to_card(request: HttpRequest, entry: Entry) -> HttpResponse:
    """A redirect, so that going back cannot send the code again."""
    return trust_browser(
        redirect("events:kiosk_visit", entry.event.slug, entry.badge), request, entry
    )


@kiosk_view
def visit(request: HttpRequest, event: Event, visit: Visit, badge: int) -> HttpResponse:
    entry = event.entries.filter(badge=badge).first()
    if entry is None or not visit.is_of(entry, ticket=request.POST.get("ticket", "")):
        if request.method == "POST":
            return ask_for_code(request, event, HTTPStatus.FORBIDDEN, expired=True)
        return redirect("events:kiosk", event.slug)
    visit.touch()
    if "still_here" in request.POST:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return _serve(request, PhoneCard(entry), visit)


def _serve(request: HttpRequest, card: PhoneCard, visit: Visit) -> HttpResponse:
    entry, number = card.entry, number_in(request.GET, "change")
    changing = own_match(entry, number) if number else None
    form = account_form(request, card, changing) if changing else ReportForm(card)
    shown: dict[str, Any] = {"form": form, "changing": changing}
    if request.method != "POST":
        return _show_card(request, card, visit, **shown)

    action = next((each for each in ANSWERS if each in request.POST), Action.CONFIRM)
    if answered := number_in(request.POST, "match"):
        answer = send_answer(entry, answered, request.POST, action)
    elif changing:
        answer = send_account(form, changing)
    else:
        form = ReportForm(card, **posted(request))
        answer = send_report(form)
    if wants_json(request):
        return JsonResponse(answer.body, status=answer.status)
    if answer.refused:
        shown |= {"problem": answer.body["detail"]} if answered else show_refusal(form, answer)
        return _show_card(request, card, visit, answer.status, **shown)
    if action == Action.DISPUTE and card.stage.rules.records_wins_and_losses:
        return redirect(f"{request.path}?change={answered}")
    if action == Action.WITHDRAW:
        return redirect(f"{request.path}?withdrawn={answered}")
    visit.end()
    return _thank(request, entry, answer)


def _show_card(
    request: HttpRequest, card: PhoneCard, visit: Visit, status: int = 200, **more: Any
) -> HttpResponse:
    context = {"card": card, "kiosk": True, "ticket": visit.ticket}
    page = "tournaments/scorecard/kiosk_visit.html"
    return show(request, page, card.event, status, **context | more)


def show(
    request: HttpRequest, page: str, place: Event | Series, status: int = 200, **more: Any
) -> HttpResponse:
    served = place_served(request, place)
    context: dict[str, Any] = {"event": place, "place": served, "front": kiosk_path(place)}
    context |= {"code_page": kiosk_path(served), "idle_seconds": IDLE_SECONDS}
    return render(request, page, context | more, status=status)


def _thank(request: HttpRequest, entry: Entry, answer: Answer) -> HttpResponse:
    return ask_for_code(request, entry.event, receipt=PhoneCard(entry).receipt(answer.body["id"]))


def ask_for_code(
    request: HttpRequest, place: Event | Series, status: int = 200, **more: Any
) -> HttpResponse:
    page = "tournaments/scorecard/kiosk_welcome.html"
    return show(request, page, place, status, **{"form": PrivateCodeForm()} | more)


def _explain(request: HttpRequest, place: Event | Series, error: Exception) -> HttpResponse:
    """The site's own page for a problem has the site's links."""
    if isinstance(error, Refused):
        return ask_for_code(request, place, error.status, problem=str(error))
    if failure := storage_problem(request, error):  # Which also tells the desk.
        advice = explain_storage_error(error)
        return ask_for_code(request, place, failure.status_code, problem=advice)
    raise error


def _carry(visit: Visit, response: HttpResponseBase, request: HttpRequest, path: str) -> None:
    """Only a change is sent, so that a slow answer cannot bring back an earlier visit's cookie."""
    if visit.key == request.COOKIES.get(visit.cookie):
        return
    if visit.key is None:
        response.delete_cookie(visit.cookie, path=path)
    else:
        secure = request.is_secure()
        response.set_cookie(
            visit.cookie, visit.key, path=path, secure=secure, httponly=True, samesite="Strict"
        )
