"""The season table and each member's page, which anyone may see."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from brawlboard.core.errors import NotFound
from tournaments.models import Series
from tournaments.names import searching_players_for
from tournaments.series.queries.member_page import MemberPage
from tournaments.series.queries.season import named_rows, season_file
from tournaments.shared.access import public_series_view
from tournaments.shared.pages import attachment, rows_a_page, search_text
from tournaments.shared.queries.season import in_order_played
from tournaments.standings.skill import SETTLES_AFTER
from tournaments.transfer.queries import CONTENT_TYPES, wants_readable


@public_series_view
def standings(request: HttpRequest, series: Series) -> HttpResponse:
    rows = shown = named_rows(series)
    if text := search_text(request):
        is_wanted = searching_players_for(text)
        shown = [(who, row) for who, row in rows if is_wanted(who.badge, who.name, "")]
    context = {
        "series": series,
        "has_rows": bool(rows),
        "page": Paginator(shown, rows_a_page(request)).get_page(request.GET.get("page")),
        "events": [each for each in in_order_played(series) if not each.unlisted],
        "settles_after": SETTLES_AFTER,
    }
    return render(request, "tournaments/series/standings.html", context)


@public_series_view
def download(request: HttpRequest, series: Series, kind: str) -> HttpResponse:
    if kind not in CONTENT_TYPES:
        raise NotFound(_("The season table comes as csv, xlsx or json."))
    content = season_file(series, kind, readable=wants_readable(request, kind))
    return attachment(content, f"{series.slug}-standings.{kind}", CONTENT_TYPES[kind])


@public_series_view
def member(request: HttpRequest, series: Series, badge: int) -> HttpResponse:
    shown = MemberPage(series, badge)
    rivals = shown.rivals
    if text := search_text(request):
        is_wanted = searching_players_for(text)
        rivals = [r for r in rivals if r.rival and is_wanted(r.rival.badge, r.rival.name, "")]
    context = {
        "series": series,
        "member": shown,
        "rivals": Paginator(rivals, rows_a_page(request)).get_page(request.GET.get("page")),
        "settles_after": SETTLES_AFTER,
    }
    return render(request, "tournaments/series/member.html", context)
