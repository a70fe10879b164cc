"""The season's podium, which anyone may take, and the desk's page for sharing a series."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.display.pictures import podium
from tournaments.display.views.sharing import picture_response, sharing, site_download
from tournaments.models import Series
from tournaments.series.queries.season import top_of_season
from tournaments.shared.access import DeskRequest, public_series_view, series_desk_view
from tournaments.shared.queries.events import Role


@public_series_view
def picture(request: HttpRequest, series: Series, kind: str) -> HttpResponse:
    return picture_response(podium(top_of_season(series), kind), kind)


@require_safe
@series_desk_view(Role.SCOREKEEPER)
def share(request: DeskRequest, series: Series) -> HttpResponse:
    context = {"series": series, **sharing(request, series, top_of_season(series))}
    return render(request, "tournaments/series/desk/share.html", context)


@require_safe
@series_desk_view(Role.SCOREKEEPER)
def site(request: DeskRequest, series: Series) -> HttpResponse:
    return site_download(request, series, "series_desk:share")
