"""The roster: adding players, checking them in and taking them out."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.http import JsonResponse
from ninja import Router

from brawlboard.core.addresses import absolute_url
from tournaments.api.desk.access import ORGANIZER, SCOREKEEPER, ScriptRequest, reads, write, writes
from tournaments.api.desk.schemas import CheckInDone, PlayerDone, PlayerIn, PlayersOut
from tournaments.api.replies import IdempotencyKey, as_json
from tournaments.models import Entry
from tournaments.players.services import joining, roster
from tournaments.rounds.services import room
from tournaments.shared.journal import Actor
from tournaments.shared.pages import entry_with_badge

router = Router(tags=["Desk: players"])

EVENT = "/events/{slug:slug}"
PLAYER = EVENT + "/players/{int:badge}"


@router.get(f"{EVENT}/players", response=reads(PlayersOut), auth=SCOREKEEPER)
def list_players(request: ScriptRequest, slug: str) -> JsonResponse:
    """The roster. Organizers also get each player's contact and private link."""
    entries = request.event.entries.select_related("player")
    return as_json({"players": [_described(request, entry) for entry in entries]})


@router.post(f"{EVENT}/players", response=writes(PlayerDone, 201), auth=ORGANIZER)
def add_player(
    request: ScriptRequest, slug: str, body: PlayerIn, key: IdempotencyKey = ""
) -> JsonResponse:
    """Add a player, checked in. Names may repeat, so only the key makes it safe to send again."""

    def act() -> dict[str, Any]:
        applicant = joining.Applicant(**body.model_dump())
        entry = joining.add_player(event=request.event, applicant=applicant, by=request.user)
        return _described(request, entry)

    return write(request, key, act, HTTPStatus.CREATED)


@router.post(f"{EVENT}/open-check-in", response=writes(CheckInDone), auth=ORGANIZER)
def open_check_in(request: ScriptRequest, slug: str, key: IdempotencyKey = "") -> JsonResponse:
    """Mark everyone as not here yet. Only those who then check in are paired."""
    return _for_everyone(request, key, room.open_check_in)


@router.post(f"{EVENT}/check-in", response=writes(CheckInDone), auth=ORGANIZER)
def check_in_everyone(request: ScriptRequest, slug: str, key: IdempotencyKey = "") -> JsonResponse:
    """Check everyone in."""
    return _for_everyone(request, key, room.check_in)


@router.post(f"{PLAYER}/check-in", response=writes(PlayerDone), auth=ORGANIZER)
def check_in(
    request: ScriptRequest, slug: str, badge: int, key: IdempotencyKey = ""
) -> JsonResponse:
    """Check a player in. After the start, that is a late entry."""

    def arrive(*, entry: Entry, by: Actor) -> None:
        room.check_in(event=entry.event, badges=[entry.badge], by=by)

    return _for_one(request, badge, key, arrive)


@router.post(f"{PLAYER}/drop", response=writes(PlayerDone), auth=ORGANIZER)
def drop(request: ScriptRequest, slug: str, badge: int, key: IdempotencyKey = "") -> JsonResponse:
    """Take a player out. An open match of theirs is forfeited."""
    return _for_one(request, badge, key, roster.drop_player)


@router.post(f"{PLAYER}/disqualify", response=writes(PlayerDone), auth=ORGANIZER)
def disqualify(
    request: ScriptRequest, slug: str, badge: int, key: IdempotencyKey = ""
) -> JsonResponse:
    """Like a drop, but they lose their rank, unless a bracket has given them a place."""
    return _for_one(request, badge, key, room.disqualify_player)


@router.post(f"{PLAYER}/reinstate", response=writes(PlayerDone), auth=ORGANIZER)
def reinstate(
    request: ScriptRequest, slug: str, badge: int, key: IdempotencyKey = ""
) -> JsonResponse:
    """Take back a drop or a disqualification."""
    return _for_one(request, badge, key, roster.reinstate_player)


def _for_everyone(request: ScriptRequest, key: str, service: Callable) -> JsonResponse:
    def act() -> dict[str, Any]:
        service(event=request.event, by=request.user)
        here = request.event.entries.filter(status=Entry.Status.ACTIVE, checked_in=True)
        return {"checked_in": here.count()}

    return write(request, key, act)


def _for_one(request: ScriptRequest, badge: int, key: str, service: Callable) -> JsonResponse:
    def act() -> dict[str, Any]:
        service(entry=entry_with_badge(request.event, badge), by=request.user)
        return _described(request, entry_with_badge(request.event, badge))

    return write(request, key, act)


def _described(request: ScriptRequest, entry: Entry) -> dict[str, Any]:
    known = {
        "name": entry.name,
        "badge": entry.badge,
        "fighter": entry.fighter_name or None,
        "seed": entry.seed,
        "status": entry.status,
        "checked_in": entry.checked_in,
    }
    if not request.is_organizer:
        return known
    return known | {
        "full_name": entry.player.full_name,
        "contact": entry.player.contact,
        "token": entry.token,
        "url": absolute_url(entry.card_path, request),
    }
