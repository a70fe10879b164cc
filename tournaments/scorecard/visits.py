"""What the server knows of a kiosk: which browsers are one, and who is standing at each."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from tournaments.codes import new_token
from tournaments.models import Entry, Event, Member, Series

SCREEN_COOKIE = "shared_screen"
SERIES_COOKIE = "kiosk_of_series"
VISIT_COOKIE = "kiosk"
MEMBER_VISIT_COOKIE = "kiosk_member"  # While they choose among their events.
IDLE_SECONDS = 60
GRACE_SECONDS = 5  # The page takes this long to pass on a touch.
LONGEST_WAIT = timedelta(hours=12)  # For a report that the page is holding.
# Somebody who borrows a phone must not turn it into a kiosk for the day.
STAYS_A_KIOSK = {"shared": timedelta(days=1), "borrowed": timedelta(minutes=5)}

View = Callable[..., HttpResponseBase]


def is_kiosk(request: HttpRequest) -> bool:
    return SCREEN_COOKIE in request.COOKIES


def mark_as_kiosk(response: HttpResponseBase, request: HttpRequest) -> None:
    kind = request.COOKIES.get(SCREEN_COOKIE)
    if kind not in STAYS_A_KIOSK:
        kind = "borrowed" if "borrowed" in request.GET else "shared"
    response.set_cookie(
        SCREEN_COOKIE,
        kind,
        max_age=STAYS_A_KIOSK[kind],
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def kiosk_path(place: Event | Series) -> str:
    return f"{place.get_absolute_url()}kiosk/"


def serve_whole_series(
    response: HttpResponse, request: HttpRequest, series: Series
) -> HttpResponse:
    """From now on each event's kiosk leads back to that of the series."""
    secure = request.is_secure()
    response.set_cookie(SERIES_COOKIE, series.slug, secure=secure, httponly=True, samesite="Lax")
    return response


def place_served(request: HttpRequest, place: Event | Series) -> Event | Series:
    slug = request.COOKIES.get(SERIES_COOKIE)
    if slug and isinstance(place, Event) and place.series and place.series.slug == slug:
        return place.series
    return place


def not_at_a_kiosk(view: View) -> View:
    """For a page that leads to a private link, which would stay in the browser's history."""

    @wraps(view)
    def on_a_phone(request: HttpRequest, place: Event | Series, **kwargs: Any) -> HttpResponseBase:
        response = view(request, place, **kwargs)
        is_refusal = response.status_code >= HTTPStatus.BAD_REQUEST
        if is_kiosk(request) and not is_refusal:
            return redirect(kiosk_path(place))
        return response

    return on_a_phone


class Visit:
    """One player's turn at a kiosk. It is kept on the server, so no copy of a page outlives it."""

    def __init__(self, request: HttpRequest, cookie: str = VISIT_COOKIE) -> None:
        self.cookie = cookie
        self._store = SessionStore(request.COOKIES.get(cookie))

    @property
    def key(self) -> str | None:
        return self._store.session_key

    @property
    def ticket(self) -> str:
        """Lets a page that could not reach the server deliver its form after the idle minute."""
        return str(self._store.get("ticket", ""))

    def begin(self, entry: Entry | Member) -> None:
        self.end()
        self._store.update({"player": _proof(entry), "ticket": new_token()})
        self._store.set_expiry(LONGEST_WAIT)
        self.touch()

    def touch(self) -> None:
        self._store["touched_at"] = timezone.now().timestamp()
        with suppress(UpdateError):  # The visit has ended meanwhile.
            self._store.save()

    def end(self) -> None:
        self._store.flush()

    def is_of(self, entry: Entry | Member, *, ticket: str = "") -> bool:
        if self._store.get("player") != _proof(entry):
            return False
        idle = timezone.now().timestamp() - self._store["touched_at"]
        is_recent = abs(idle) <= IDLE_SECONDS + GRACE_SECONDS
        return is_recent or constant_time_compare(ticket, self.ticket)


def _proof(entry: Entry | Member) -> str:
    """From the private link, so that replacing it ends the visit."""
    return salted_hmac(VISIT_COOKIE, entry.token, algorithm="sha256").hexdigest()
