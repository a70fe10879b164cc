"""Draws the table for a spectator, or for a screen that holds some seats."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from brawlboard.core.addresses import absolute_url
from games.bots.registry import BOTS
from games.dicetable.advice import advise, dice_involved
from games.dicetable.board import latest_news, logged_rounds, rules_of, seat_views
from games.dicetable.questions import question
from games.engine import OPTIONS, Ask, Match, Phase
from games.forms.seating import bot_choices
from games.models import GameSeat
from games.services.dice_kind import SECRET_PHASES
from games.services.moves import may_type_roll, take_back_fault
from games.services.stakes import billing_of, table_state
from games.services.storage import OpenGame

Context = dict[str, Any]
LARGEST_KEYPAD = 40
SEATS_IN_VIEW = 3  # On a phone.
BOT_PAUSE_MS = 1100  # Before a move, so that the last one can be seen.


def render_table(
    request: HttpRequest, opened: OpenGame[Match], token: str = "", status: int = 200, **extra: Any
) -> HttpResponse:
    context = seating(request, opened, token)
    held = context["held"]
    context |= _public(opened, held) | _typing(opened, held)
    if held:
        context |= _private(opened, held, context["acting"])
    return render(request, "games/play/table.html", context | extra, status=status)


def seating(request: HttpRequest, opened: OpenGame[Any], token: str) -> Context:
    """What a game of any kind shows about who is here, and who is awaited."""
    game, names = opened.game, opened.names
    held = opened.held_by(token) if token else []
    billing = billing_of(game)
    stopped = billing.status if billing and not game.finished else ""
    ready = [] if game.draft or opened.absent or stopped else opened.awaiting
    return {
        "game": game,
        "match": opened.state,
        "names": names,
        "token": token,
        "held": held,
        "acting": next((opened.seats[seat] for seat in ready if seat in held), None),
        "awaited": opened.absent or [names[seat] for seat in opened.awaiting],
        "absent": opened.absent,
        "empty_seats": _empty_seats(request, opened) if held and not stopped else [],
        "bot_to_play": opened.bot_to_play if held else None,
        "may_take_back": bool(held) and take_back_fault(opened, held) is None,
        "billing": billing,
        "stopped": stopped,
        "table_state": table_state(game, billing),
        "watch_url": absolute_url(reverse("play:watch", args=[game.code]), request),
    }


def _public(opened: OpenGame[Match], held: list[int]) -> Context:
    match, names = opened.state, opened.names
    rules, results = match.game.rules, match.game.results
    return {
        "rules": rules,
        "options": [OPTIONS[option] for option in sorted(rules.options)],
        "skills": rules_of(match.game.lineups),
        "round_number": len(results) + (not match.over),
        "seats": [
            (view, opened.seats[view.number], BOTS.get(opened.seats[view.number].bot))
            for view in seat_views(match, names, nearest=_nearest(match, held))
        ],
        "champions": [names[seat] for seat in match.game.champions],
        "results": [
            (r, None if r.winner is None else names[r.winner], sorted(r.scores, reverse=True))
            for r in results
        ],
        "totals": [
            (names[total.seat], total)
            for total in (rules.variant.totals(results) if match.over else ())
        ],
        "news": latest_news(match, names, held),
        "log": logged_rounds(match, names),
        "over_prompt": "games/play/prompts/over.html",
    }


def _nearest(match: Match, held: list[int]) -> int:
    """The seat beside the buttons. A big table on a shared screen turns to face each player."""
    awaited = [seat for seat in match.awaiting if seat in held]
    return awaited[0] if awaited and len(held) > SEATS_IN_VIEW else min(held, default=0)


def _typing(opened: OpenGame[Match], held: list[int]) -> Context:
    """With real dice, the step whose rolls are awaited."""
    ask, draft, match = opened.roll_needed, opened.game.draft, opened.state
    if ask is None or draft is None:
        return {}
    purpose = advise(match, draft["seat"], draft["decision"], opened.names)
    return {
        "picked": dice_involved(match, draft["seat"], draft["decision"]),
        "typing": keypad(opened, ask, held) | {"purpose": purpose, "so_far": draft["numbers"]},
    }


def keypad(opened: OpenGame[Any], ask: Ask, held: list[int]) -> Context:
    numbers = sorted(set(ask.choices))
    keys = [(number, opened.names[number] if ask.kind == "toss" else number) for number in numbers]
    return {
        "question": ask.question(opened.names),
        "die": ask.die,
        "keys": keys if len(keys) <= LARGEST_KEYPAD else [],
        "numbers": numbers,
        "is_mine": bool(held) and may_type_roll(opened, held),
    }


def _private(opened: OpenGame[Match], held: list[int], acting: GameSeat | None) -> Context:
    game, match = opened.game, opened.state
    context: Context = {
        "bot_choices": bot_choices(BOTS),
        "bot_pause": BOT_PAUSE_MS if match.phase is Phase.MOVE else 0,
        "rematch_url": _rematch_url(opened) if game.casual and game.finished else "",
    }
    if acting is None:
        return context
    return context | {
        "question": question(match, acting.number),
        "prompt": f"games/play/prompts/{match.phase.value}.html",
        "is_covered": len(held) > 1 and match.phase in SECRET_PHASES,
        "may_ask_hint": game.casual and match.phase is not Phase.ROLL,
    }


def _empty_seats(request: HttpRequest, opened: OpenGame[Any]) -> list[tuple[GameSeat, str | None]]:
    """Each with its invitation's link, if it can be handed out."""
    empty = [seat for seat in opened.seats if seat.empty and not opened.game.finished]
    return [(seat, _invitation(request, opened, seat)) for seat in empty]


def _invitation(request: HttpRequest, opened: OpenGame[Any], seat: GameSeat) -> str | None:
    if not opened.game.casual:
        return None
    path = reverse("play:invitation", args=[opened.game.code, seat.invitation])
    return absolute_url(path, request)


def _rematch_url(opened: OpenGame[Match]) -> str:
    """The setup form, filled in as this game was."""
    match, seats = opened.state, opened.seats
    rules = match.game.rules
    fields: Context = {
        "seats": len(seats),
        "wins_needed": rules.wins_needed,
        "dice": "real" if opened.game.real_dice else "server",
        "screens": "own" if len({seat.token for seat in seats if seat.token}) > 1 else "shared",
        **dict.fromkeys(rules.options, "on"),
    }
    for seat, (fighter, recipe) in zip(seats, match.fighters, strict=True):
        fields[f"name{seat.number}"] = "" if seat.name == fighter else seat.name
        fields[f"fighter{seat.number}"] = fighter or recipe
        fields[f"bot{seat.number}"] = seat.bot
    return f"{reverse('play:new', args=[rules.variant.id])}?{urlencode(fields)}"
