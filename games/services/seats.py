"""Fills the empty seats of stored games."""

import re
import secrets
from collections.abc import Iterable
from itertools import chain, count
from typing import Any

from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict, NotAllowed, NotFound, Refused
from fighters.names import name_key
from games.models import GameSeat, PlayedGame
from games.services.storage import OpenGame, find_game, locked_game

TOKEN = re.compile(r"[A-Za-z0-9_-]{24,64}")


def invited_seat(game: PlayedGame, invitation: str) -> GameSeat:
    given = invitation.encode(errors="replace")
    for seat in game.seats.all():
        if game.casual and secrets.compare_digest(seat.invitation.encode(), given):
            return seat
    raise NotFound(_("This invitation is not for a seat in this game."))


def accept_invitation(*, code: str, invitation: str, token: str, name: str = "") -> None:
    """Sit down. The form brings a `new_token()`, so that sending it twice is harmless."""
    if not TOKEN.fullmatch(token):
        raise Refused(_("The form was incomplete. Open the invitation again."))
    with locked_game(code) as opened:
        seat = invited_seat(opened.game, invitation)
        if seat.token != token:
            _check_empty(seat)
            others = [other.name for other in opened.seats if other != seat]
            seat.token, seat.name = token, name_apart(name or seat.name, seat.number, others)
            seat.save()


def name_apart(name: str, seat: int, others: Iterable[str]) -> str:
    """With the seat's number after it, if the log would otherwise not say who is meant."""
    taken = set(map(name_key, others))
    candidates = chain([name], (f"{name} {number}" for number in count(seat + 1)))
    return next(each for each in candidates if name_key(each) not in taken)


def share_screen(*, code: str, token: str, seat: int) -> None:
    """Play an empty seat from the screen of someone who is seated."""
    with locked_game(code) as opened:
        if seat not in opened.held_by(token):
            taken = _empty_seat(opened, seat)
            taken.token = token
            taken.save()


def seat_bot(*, code: str, token: str, seat: int, bot: str) -> None:
    with locked_game(code) as opened:
        opened.held_by(token)
        if not opened.game.casual:
            raise NotAllowed(_("Bots play only in casual games."))
        opened.kind.check_bot(bot)
        taken = _empty_seat(opened, seat)
        taken.bot = bot
        taken.save()


def prove_seat(*, code: str, seat: int, token: str) -> None:
    """Give a seat to the entrant whose it is, and take it from any screen that borrowed it."""
    if find_game(code).seats.filter(number=seat, token=token).exists():
        return
    with locked_game(code) as opened:
        taken = opened.seats[seat]
        if taken.proven:  # Their link was replaced, so the seats that it borrowed go with it.
            opened.game.seats.filter(token=taken.token).update(token=token)
        taken.proven = taken.proven or taken.empty
        taken.token = token
        taken.save()


def _empty_seat(opened: OpenGame[Any], number: int) -> GameSeat:
    if not 0 <= number < len(opened.seats):
        raise NotFound(_("There is no such seat in this game."))
    _check_empty(opened.seats[number])
    return opened.seats[number]


def _check_empty(seat: GameSeat) -> None:
    if not seat.empty:
        raise Conflict(_("%(name)s's seat has been taken already.") % {"name": seat.name})
