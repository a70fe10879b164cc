"""The public figures beside the standings, and the table that other sites may frame."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_exempt

from tournaments.listings.fighters import FighterTable
from tournaments.models import Event
from tournaments.selectors.leaders_chart import chart_leaders
from tournaments.selectors.live import live_board
from tournaments.selectors.shown_ranks import as_shown
from tournaments.selectors.statistics import main_figure, results_by_fighter
from tournaments.views.access import public_view
from tournaments.views.helpers import number_in, paginated

EMBEDDED_ROWS = 10


@public_view
def charts(request: HttpRequest, event: Event) -> HttpResponse:
    context = {
        "event": event,
        "chart": chart_leaders(event, live_board(event).rows),
        "table": paginated(request, FighterTable(results_by_fighter(event), event)),
    }
    return render(request, "tournaments/charts/charts.html", context)


@xframe_options_exempt
def embed(request: HttpRequest, slug: str) -> HttpResponseBase:
    """It has no form and shows nothing personal, so a frame can trick nobody."""
    response = _embedded_table(request, slug=slug)
    policy = settings.CONTENT_SECURITY_POLICY
    response["Content-Security-Policy"] = policy.replace("; frame-ancestors 'none'", "")
    return response


@public_view
def _embedded_table(request: HttpRequest, event: Event) -> HttpResponse:
    theme, board = request.GET.get("theme"), live_board(event)
    count = number_in(request.GET, "rows") or EMBEDDED_ROWS
    context = {
        "event": event,
        "rows": as_shown(board.rows, board.outline)[:count],
        "main_figure": main_figure(event),
        "theme": theme if theme in ("light", "dark") else None,
    }
    return render(request, "tournaments/charts/embed.html", context)
