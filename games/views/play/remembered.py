"""A cookie with this browser's latest casual seats, so that closing a tab loses no game."""

import re

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

COOKIE = "seats"
MOST_REMEMBERED = 8
KEPT_SECONDS = 30 * 24 * 60 * 60
_ENTRY = re.compile(r"([a-z0-9]{1,50}):([A-Za-z0-9_-]{1,64})")


def remembered_seats(request: HttpRequest) -> dict[str, str]:
    """The token held in each game, by the game's code, newest first."""
    return dict(_ENTRY.findall(request.COOKIES.get(COOKIE, ""))[:MOST_REMEMBERED])


def remember_seat(request: HttpRequest, response: HttpResponse, code: str, token: str) -> None:
    older = [each for each in remembered_seats(request).items() if each[0] != code]
    response.set_cookie(
        COOKIE,
        "|".join(map(":".join, [(code, token), *older][:MOST_REMEMBERED])),
        max_age=KEPT_SECONDS,
        path=reverse("play:index"),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
