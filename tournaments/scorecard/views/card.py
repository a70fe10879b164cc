"""A player's scorecard. The token in the address is the proof, so these need no sign-in."""

from contextlib import nullcontext
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core.addresses import absolute_url
from brawlboard.core.errors import NotFound, Refused
from brawlboard.server.polls import polled
from brawlboard.server.streams import stream_of
from brawlboard.views.problems import wants_json
from tournaments.checks.agreement import Action
from tournaments.codes import in_groups
from tournaments.display.queries.live import live_standings
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.models import Entry, Event, Member
from tournaments.names import tidy_text
from tournaments.players.forms import OwnFighterForm
from tournaments.players.services import roster
from tournaments.players.services.roster import set_availability
from tournaments.results.services.picking import pick_fighter
from tournaments.rounds.services import room
from tournaments.scorecard.forms import PrivateCodeForm, ReportForm
from tournaments.scorecard.news import CardNews, card_version
from tournaments.scorecard.opponents import opponents_in, suggest_opponents
from tournaments.scorecard.passes import remember_member, remembered_member
from tournaments.scorecard.views.joining import (
    entry_from_code,
    entry_with_badge_code,
    keep_typed_pass,
    remember_player,
    remembered_player,
)
from tournaments.scorecard.views.reporting import send_answer, send_report, show_refusal
from tournaments.scorecard.visits import not_at_a_kiosk
from tournaments.shared.access import card_view, event_view, public_view
from tournaments.shared.pages import asking_first, number_in, posted, refusals_on
from tournaments.shared.queries.matches import find_match
from tournaments.shared.receipts import Answer


def render_card(
    request: HttpRequest, card: PhoneCard, status: int = 200, **more: Any
) -> HttpResponse:
    sent, badge = number_in(request.GET, "sent"), number_in(request.GET, "opponent")
    challenged = None if badge is None else card.event.entries.filter(badge=badge).first()
    holder = _pass_held(request, card.entry) or card.entry
    context = {
        "event": card.event,
        "card": card,
        "form": ReportForm(card, initial={"opponent": f"#{badge}"}),
        "challenged": challenged,
        "meetings_left": challenged and card.meetings_left(challenged),
        "suggestions": suggest_opponents(card),
        "receipt": card.receipt(sent),
        "private_url": absolute_url(holder.card_path, request),
        "private_code": in_groups(holder.private_code),
        "may_change_fighter": not (card.lines and card.entry.fighter_name)
        and roster.may_change_fighter(card.entry),
    }
    return render(request, "tournaments/scorecard/card.html", context | more, status=status)


@require_safe
@gzip_page
@polled(card_version)
@card_view
def card(request: HttpRequest, entry: Entry) -> HttpResponse:
    shown = PhoneCard(entry, rank_is_pushed="X-Ranks-Pushed" in request.headers)
    response = remember_player(render_card(request, shown), request, entry)
    if member := _pass_held(request, entry):
        remember_member(response, request, member)
    return response


def _pass_held(request: HttpRequest, entry: Entry) -> Member | None:
    """One event's link must not give away the pass, which opens the others too."""
    member = entry.member
    if member and (
        member.token in request.path or remembered_member(request, member.series) == member
    ):
        return member
    return None


news = require_safe(stream_of(CardNews, topic="slug", listener="token"))


@public_view
def opponents(request: HttpRequest, event: Event) -> HttpResponse:
    everyone = opponents_in(live_standings(event))
    return JsonResponse({"version": everyone.digest, "players": everyone.listed})


@csrf_exempt
@card_view
def report(request: HttpRequest, entry: Entry) -> HttpResponse:
    if request.method != "POST":  # A card that was shown here, after a refusal, links here too.
        return redirect(f"{entry.card_path}?{request.GET.urlencode()}".removesuffix("?"))
    form = ReportForm(PhoneCard(entry), **posted(request))
    answer = send_report(form)
    if answer.refused and not wants_json(request):
        return render_card(request, form.card, answer.status, **show_refusal(form, answer))
    return _reply(request, entry, answer)


@csrf_exempt
@require_POST
@card_view
def confirm(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    return _reply(request, entry, send_answer(entry, number, request.POST, Action.CONFIRM))


@csrf_exempt
@require_POST
@card_view
def dispute(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    return _reply(request, entry, send_answer(entry, number, request.POST, Action.DISPUTE))


@csrf_exempt
@require_POST
@card_view
def withdraw(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    answer = send_answer(entry, number, request.POST, Action.WITHDRAW)
    if answer.refused or wants_json(request):
        return _reply(request, entry, answer)
    return redirect(f"{entry.card_path}?withdrawn={number}")


@csrf_exempt
@card_view
def fighter(request: HttpRequest, entry: Entry) -> HttpResponse:
    form = OwnFighterForm(entry.event, initial={"fighter": entry.fighter_name}, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            roster.change_fighter(entry=entry, fighter=form.cleaned_data["fighter"], by=entry)
            return redirect(entry.card_path)
    context = {"event": entry.event, "entry": entry, "form": form}
    return render(request, "tournaments/scorecard/fighter.html", context)


@csrf_exempt
@require_POST
@card_view
def leave(request: HttpRequest, entry: Entry) -> HttpResponse:
    """The card lists the consequences beside the button, so it asks only if they have changed."""
    asking = asking_first(request, entry.event, _("Leave the event"), entry.card_path)
    if entry.active:
        with asking if "cascade" in request.POST else nullcontext():
            roster.drop_player(entry=entry, by=entry)
    return redirect(entry.card_path)


def _reply(request: HttpRequest, entry: Entry, answer: Answer) -> HttpResponse:
    if wants_json(request):
        return JsonResponse(answer.body, status=answer.status)
    if answer.refused:
        return render_card(request, PhoneCard(entry), answer.status, problem=answer.body["detail"])
    return redirect(f"{entry.card_path}?sent={answer.body['id']}")


@csrf_exempt
@require_POST
@card_view
def check_in(request: HttpRequest, entry: Entry) -> HttpResponse:
    try:
        room.check_in(event=entry.event, badges=[entry.badge], by=entry)
    except Refused as refusal:
        return render_card(request, PhoneCard(entry), HTTPStatus.CONFLICT, problem=str(refusal))
    return redirect(entry.card_path)


@csrf_exempt
@require_POST
@card_view
def pick(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    match, fighter = find_match(entry.event, number), tidy_text(request.POST.get("fighter", ""))
    try:
        pick_fighter(match=match, player=entry, fighter=fighter, by=entry)
    except Refused as refusal:
        typed = {"number": number, "fighter": fighter}
        return render_card(
            request, PhoneCard(entry), HTTPStatus.CONFLICT, problem=str(refusal), typed_pick=typed
        )
    return redirect(f"{entry.card_path}?picked={number}#match-{number}")


@never_cache
@event_view
@not_at_a_kiosk
def scanned(request: HttpRequest, event: Event, code: str) -> HttpResponse:
    """The code says who the opponent is. Only the phone can say who is asking."""
    opponent = entry_with_badge_code(request, event, code)
    form = PrivateCodeForm(**posted(request))
    player, status = entry_from_code(request, event, form)
    player = player or (None if form.is_bound else remembered_player(request, event))
    has_pass = not form.is_bound and remembered_member(request, event.series)
    if opponent.member and has_pass and (event.finished or not player):
        return redirect(opponent.member.challenge_path)  # They may share another event.
    if player:
        return keep_typed_pass(_open_challenge(player, opponent), request, player)
    context = {"event": event, "opponent": opponent, "form": form}
    return render(request, "tournaments/scorecard/challenged.html", context, status=status)


@require_safe
@card_view
def typed(request: HttpRequest, entry: Entry) -> HttpResponse:
    code = request.GET.get("code", "")
    try:
        return _open_challenge(entry, entry_with_badge_code(request, entry.event, code))
    except NotFound as unknown:
        shown = {"problem": str(unknown), "typed_code": code}
        return render_card(request, PhoneCard(entry), HTTPStatus.NOT_FOUND, **shown)


@csrf_exempt
@require_POST
@card_view
def availability(request: HttpRequest, entry: Entry) -> HttpResponse:
    where = request.POST.get("whereabouts", "")
    try:
        set_availability(entry=entry, is_open="open" in request.POST, whereabouts=where)
    except Refused as refusal:
        entry.whereabouts = where
        status = HTTPStatus.UNPROCESSABLE_ENTITY
        return render_card(request, PhoneCard(entry), status, problem=str(refusal))
    return redirect(f"{entry.card_path}#fights")


def _open_challenge(player: Entry, opponent: Entry) -> HttpResponse:
    return redirect(f"{player.card_path}?opponent={opponent.badge}")
