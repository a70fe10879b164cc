"""Which token may use a route, and how every write is answered."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.http import JsonResponse
from ninja.security import HttpBearer

from tournaments.api.replies import REFUSALS, as_json
from tournaments.api.schemas import Problem
from tournaments.api.tokens import find_token, write_once
from tournaments.models import Event, StaffToken
from tournaments.shared.access import DeskRequest, admit
from tournaments.shared.consequences import noting
from tournaments.shared.pages import require_organizer
from tournaments.shared.queries.events import Role, find_event, role_in
from tournaments.shared.receipts import Answer


class ScriptRequest(DeskRequest):
    auth: StaffToken
    event: Event  # Where the address names one.


class StaffBearer(HttpBearer):
    """Asks for the role here, so that a stranger is turned away before the body is read."""

    openapi_description = "A staff token, from “Tokens for scripts” at the desk."

    def __init__(self, needed: Role | None = None, *, makes_events: bool = False) -> None:
        super().__init__()
        self.needed, self.makes_events = needed, makes_events

    def authenticate(self, request: Any, token: str) -> StaffToken | None:
        if (found := find_token(token)) is None:
            return None
        request.user = found.user
        if self.makes_events:
            require_organizer(request)
        if self.needed:
            event = request.event = find_event(request.resolver_match.kwargs["slug"])
            admit(request, role_in(event, found.user), self.needed, event.name)
        return found


ANY_STAFF, HOST = StaffBearer(), StaffBearer(makes_events=True)
SCOREKEEPER, ORGANIZER = StaffBearer(Role.SCOREKEEPER), StaffBearer(Role.ORGANIZER)


def reads(schema: type) -> dict[int, type]:
    return {200: schema} | dict.fromkeys([401, 403, 404, 503], Problem)


def writes(schema: type, status: int = 200) -> dict[int, type]:
    return {status: schema, 410: Problem, **REFUSALS}


def write(
    request: ScriptRequest, key: str, act: Callable[[], dict[str, Any]], status: int = HTTPStatus.OK
) -> JsonResponse:
    """Like a command, it needs no go-ahead, and lists what followed from the change."""

    def answer() -> Answer:
        with noting() as consequences:
            body = act()
        return Answer(status, body | {"consequences": consequences})

    event = getattr(request, "event", None)
    given = write_once(token=request.auth, key=key, address=request.path, event=event, act=answer)
    return as_json(given.body, given.status)
