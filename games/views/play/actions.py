"""What a seat's link can do. A refusal shows the table as it stands, with the reason."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from brawlboard.core import figures
from brawlboard.core.errors import Refused
from games.dicetable.advice import advise, dice_involved
from games.dicetable.answers import MoreToChoose, open_questions, read_number
from games.engine import Match
from games.services import moves, seats
from games.services.dice_kind import DICE
from games.services.hints import ask_for_hint
from games.services.storage import OpenGame, open_game
from games.views.play.kinds import pages_for
from games.views.play.page import render_table

MOST_BOT_MOVES = 40  # In one request.
# Sent by the page's script, which asks for the bots' moves one at a time so that each is seen.
PACED = "paced"

Action = Callable[[HttpRequest, OpenGame[Any], str], HttpResponse | None]


def seat_action(action: Action) -> Callable[..., HttpResponse]:
    """Check the link, act, and go back to the table unless the action gives a page."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest, code: str, token: str) -> HttpResponse:
        opened = open_game(code)
        opened.held_by(token)
        try:
            return action(request, opened, token) or redirect("play:seat", code, token)
        except Refused as refusal:
            opened = open_game(code)
            typed = _what_was_typed(request, opened)
            status, render = refusal.status, pages_for(opened).render
            return render(request, opened, token, status, refusal=str(refusal), **typed)

    return view


def _fields(request: HttpRequest) -> dict[str, str]:
    return {name: request.POST.get(name, "") for name in request.POST}


def posted_number(request: HttpRequest, name: str) -> int:
    return read_number(_fields(request), name)


def _what_was_typed(request: HttpRequest, opened: OpenGame[Any]) -> dict[str, Any]:
    """Kept only while the same question is being put to the same seat."""
    fields, picks = _fields(request), request.POST.getlist("die")
    state = pages_for(opened).fight(opened.state)
    acting = [seat for seat in opened.awaiting if str(seat) == fields.get("seat")]
    if fields.get("turn") != str(opened.game.turn) or not acting or opened.game.draft:
        return {}
    typed: dict[str, Any] = {"typed": fields, "picked": picks}
    if state and "choosing" in fields:
        with suppress(Refused):
            typed["attack_questions"] = open_questions(state, fields.get("type", ""), picks)
    return typed


def let_bots_play(request: HttpRequest, code: str) -> None:
    if PACED not in request.POST:
        for _move in range(MOST_BOT_MOVES):
            if not moves.play_bot(code=code):
                break


@seat_action
def decide(request: HttpRequest, opened: OpenGame[Any], token: str) -> HttpResponse | None:
    seat, turn, code = (
        posted_number(request, "seat"),
        posted_number(request, "turn"),
        opened.game.code,
    )
    picks, pages = request.POST.getlist("die"), pages_for(opened)
    moves.check_may_decide(opened, token=token, seat=seat, turn=turn)
    try:
        decision = pages.read_decision(opened.state, seat, _fields(request), picks)
    except MoreToChoose as more:
        return pages.render(request, opened, token, attack_questions=more.questions, picked=picks)
    moves.make_decision(code=code, token=token, seat=seat, turn=turn, decision=decision)
    let_bots_play(request, code)
    return None


@seat_action
def type_roll(request: HttpRequest, opened: OpenGame[Match], token: str) -> None:
    turn, number = posted_number(request, "turn"), posted_number(request, "number")
    moves.type_roll(code=opened.game.code, token=token, turn=turn, number=number)


@seat_action
def take_back(request: HttpRequest, opened: OpenGame[Match], token: str) -> None:
    moves.take_back(code=opened.game.code, token=token, turn=posted_number(request, "turn"))


@seat_action
def play_bots(request: HttpRequest, opened: OpenGame[Any], token: str) -> None:
    # Every seated phone asks, and one move must not become two.
    if posted_number(request, "version") == opened.game.version:
        moves.play_bot(code=opened.game.code)
        let_bots_play(request, opened.game.code)


@seat_action
def fill_seat(request: HttpRequest, opened: OpenGame[Any], token: str) -> None:
    code, seat = opened.game.code, posted_number(request, "seat")
    if bot := request.POST.get("bot"):
        seats.seat_bot(code=code, token=token, seat=seat, bot=bot)
    else:
        seats.share_screen(code=code, token=token, seat=seat)


@seat_action
def hint(request: HttpRequest, opened: OpenGame[Match], token: str) -> HttpResponse:
    if opened.game.kind != DICE:
        raise Refused(_("There are no hints in this kind of game."))
    seat, match = posted_number(request, "seat"), opened.state
    decision, chance = ask_for_hint(opened=opened, token=token, seat=seat)
    advice = advise(match, seat, decision, opened.names)
    picked = dice_involved(match, seat, decision)
    percent = None if chance is None else figures.percent(chance)
    return render_table(request, opened, token, hint=advice, percent=percent, picked=picked)
