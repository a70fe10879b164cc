"""How a phone remembers a member's pass, which every event of the series then honours."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from brawlboard.core.rows import only
from tournaments.events.services import SLUG
from tournaments.models import Member, Series
from tournaments.names import tidy_text
from tournaments.scorecard.visits import is_kiosk
from tournaments.shared.own_cards import COOKIE_PREFIX

REMEMBERED_FOR = timedelta(days=365)  # A club's season.


def remember_member(response: HttpResponse, request: HttpRequest, member: Member) -> HttpResponse:
    if not is_kiosk(request):
        response.set_cookie(
            COOKIE_PREFIX + member.series.slug,
            member.token,
            max_age=REMEMBERED_FOR,
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
    return response


def remembered_member(request: HttpRequest, series: Series | None) -> Member | None:
    if series and (token := request.COOKIES.get(COOKIE_PREFIX + series.slug)):
        return only(series.members.filter(token=tidy_text(token)))
    return None


def forget_members(response: HttpResponseBase, request: HttpRequest) -> None:
    for name in request.COOKIES:
        if name.startswith(COOKIE_PREFIX) and SLUG.fullmatch(name.removeprefix(COOKIE_PREFIX)):
            response.delete_cookie(name)
