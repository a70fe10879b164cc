from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError
from ninja.parser import Parser

from brawlboard.core.storable import load_storable
from tournaments.api import events, series
from tournaments.api.desk import events as desk_events
from tournaments.api.desk import players, results


class StorableParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return load_storable(request.body)


api = NinjaAPI(
    parser=StorableParser(),
    title="Brawlboard",
    version="1",
    description="Standings and matches for anyone, reports for players, and the desk for staff.",
    urls_namespace="api",
)
api.add_router("/events", events.router)
api.add_router("/series", series.router)
for part in (desk_events, players, results):
    api.add_router("/desk", part.router)


@api.exception_handler(AuthenticationError)
def explain_missing_token(request: HttpRequest, error: Exception) -> HttpResponse:
    detail = _("Send the token from your private link, as Authorization: Bearer TOKEN.")
    if request.path.startswith("/api/v1/desk/"):
        detail = _("Send a staff token that is not revoked, as Authorization: Bearer TOKEN.")
    response = api.create_response(request, {"detail": detail}, status=HTTPStatus.UNAUTHORIZED)
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(ValidationError)
def explain_bad_request(request: HttpRequest, error: ValidationError) -> HttpResponse:
    """Gives `detail` as a sentence, like every other refusal."""
    detail = " ".join(f"{problem['loc'][-1]}: {problem['msg']}." for problem in error.errors)
    return api.create_response(request, {"detail": detail}, status=HTTPStatus.UNPROCESSABLE_ENTITY)
