"""The routes under /api/v1/series/."""

from typing import Literal

from django.http import HttpRequest, JsonResponse
from ninja import Field, Router, Schema
from ninja.decorators import decorate_view

from brawlboard.server.pagecache import cached_by_version
from tournaments.api.schemas import Problem
from tournaments.series.queries.season import season_json
from tournaments.shared.queries.series import find_series, series_stamp

router = Router()


class SeasonRowOut(Schema):
    rank: int | None = Field(description="Null for a member who has not been ranked in an event.")
    name: str
    badge: int
    points: int
    events: int = Field(description="The finished events that they were ranked in.")
    average: str | None = Field(examples=[".667"])
    rating: int | None = Field(description="Null until they have played a match.")
    provisional: bool


class SeasonOut(Schema):
    series: str
    rank_by: Literal["points", "average", "rating"]
    standings: list[SeasonRowOut]


@router.get("/{slug:slug}/standings", response={200: SeasonOut, 404: Problem}, tags=["Public"])
@decorate_view(cached_by_version(series_stamp))
def season(request: HttpRequest, slug: str) -> JsonResponse:
    """The season table, best first."""
    return JsonResponse(season_json(find_series(slug)), json_dumps_params={"ensure_ascii": False})
