"""The cards and passes that a phone holds, for the home page.

A private link is sent only to its own event's pages, so the cards' cookie holds just numbers.
It is signed, or counting through them would find the unlisted events.
"""

from datetime import timedelta

from django.http import HttpRequest, HttpResponseBase

from tournaments.models import Member
from tournaments.names import tidy_text

COOKIE = "cards"
COOKIE_PREFIX = "member-"  # With a series' slug, it names the cookie that holds a pass.
MOST_KEPT = 12
REMEMBERED_FOR = timedelta(days=30)

Cards = dict[int, int | None]
"""Badge numbers by the event's key, the newest first. Somebody who is waiting has none."""


def own_cards(request: HttpRequest) -> Cards:
    kept = request.get_signed_cookie(COOKIE, default="") or ""
    pairs = (each.split("-") for each in kept.split(".") if each)
    return {int(event): int(badge) if badge else None for event, badge in pairs}


def keep_cards(response: HttpResponseBase, request: HttpRequest, cards: Cards) -> None:
    if cards == own_cards(request):
        return
    pairs = [f"{event}-{'' if badge is None else badge}" for event, badge in cards.items()]
    response.set_signed_cookie(
        COOKIE,
        ".".join(pairs[:MOST_KEPT]),
        max_age=REMEMBERED_FOR,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def other_cards(request: HttpRequest, event_key: int) -> Cards:
    return {event: badge for event, badge in own_cards(request).items() if event != event_key}


def own_passes(request: HttpRequest) -> list[Member]:
    cookies = request.COOKIES.items()
    tokens = [tidy_text(token) for name, token in cookies if name.startswith(COOKIE_PREFIX)]
    return list(Member.objects.filter(token__in=tokens[:MOST_KEPT]).select_related("series"))
