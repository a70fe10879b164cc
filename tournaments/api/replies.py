"""What the routes have in common."""

from http import HTTPStatus
from typing import Annotated, Any

from django.http import JsonResponse
from ninja import Header

from tournaments.api.schemas import Problem

REFUSALS = dict.fromkeys([400, 401, 403, 404, 409, 413, 422, 429, 503], Problem)

IdempotencyKey = Annotated[
    str,
    Header(
        alias="Idempotency-Key",
        description="Any text. Sending it again repeats the first answer, and records nothing.",
    ),
]


def as_json(data: dict[str, Any], status: int = HTTPStatus.OK) -> JsonResponse:
    # Tests hold these replies to the schemas. Validating each would cost more than building it.
    return JsonResponse(data, status=status, json_dumps_params={"ensure_ascii": False})
