"""The routes under /api/v1/events/."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, JsonResponse
from ninja import Router
from ninja.decorators import decorate_view
from ninja.security import HttpBearer

from brawlboard.server.pagecache import cached_by_version
from tournaments.api.replies import REFUSALS, IdempotencyKey, as_json
from tournaments.api.schemas import (
    MatchesOut,
    MatchOut,
    Problem,
    ReportIn,
    StandingsOut,
    TableReportIn,
)
from tournaments.display.queries.live import live_standings
from tournaments.display.queries.standings import standings_json
from tournaments.models import Entry
from tournaments.results.services.claims import (
    confirm_report,
    dispute_report,
    report_match,
    report_result,
    withdraw_report,
)
from tournaments.shared.consequences import noting
from tournaments.shared.queries.events import event_stamp, find_event, token_holder
from tournaments.shared.queries.matches import match_json, match_numbered, matches_json
from tournaments.shared.queries.players import find_entry
from tournaments.shared.receipts import Answer, answer_once


class PlayerToken(HttpBearer):
    """The token in a player's private link, good for that event alone."""

    openapi_description = "The token in your private link."

    def authenticate(self, request: HttpRequest, token: str) -> Entry | None:
        assert request.resolver_match is not None
        return token_holder(request.resolver_match.kwargs["slug"], token)


router = Router()
cached = decorate_view(cached_by_version(event_stamp))


class PlayerRequest(HttpRequest):
    auth: Entry


@router.get("/{slug:slug}/standings", response={200: StandingsOut, 404: Problem}, tags=["Public"])
@cached
def standings(request: HttpRequest, slug: str) -> JsonResponse:
    """The standings, best first."""
    event = find_event(slug)
    return as_json(standings_json(event, live_standings(event).rows))


@router.get("/{slug:slug}/matches", response={200: MatchesOut, 404: Problem}, tags=["Public"])
@cached
def matches(request: HttpRequest, slug: str) -> JsonResponse:
    """Every match, oldest first."""
    return as_json(matches_json(find_event(slug)))


@router.post(
    "/{slug:slug}/results",
    response={200: MatchOut, 201: MatchOut} | REFUSALS,
    auth=PlayerToken(),
    tags=["Players"],
)
def report(
    request: PlayerRequest, slug: str, body: ReportIn, key: IdempotencyKey = ""
) -> JsonResponse:
    """Report a match: 201 for a new report, and 200 for one that answers the opponent's."""
    player = request.auth

    def act() -> Answer:
        report = report_result(
            player=player,
            opponent=find_entry(player.event, body.opponent),
            submission=body.as_submission(),
            new_meeting=body.new_meeting,
            match=body.match,
        )
        status = HTTPStatus.CREATED if report.is_new else HTTPStatus.OK
        return Answer(status, match_json(report.match, report.players))

    return _once(player, key, act)


@router.post(
    "/{slug:slug}/matches/{int:id}/report",
    response={200: MatchOut, 201: MatchOut} | REFUSALS,
    auth=PlayerToken(),
    tags=["Players"],
)
def report_a_table(
    request: PlayerRequest, slug: str, id: int, body: TableReportIn, key: IdempotencyKey = ""
) -> JsonResponse:
    """Report your table, or any match by its id: 201 for the first report, and then 200."""
    player = request.auth

    def act() -> Answer:
        match = match_numbered(player.event, id)
        report = report_match(match=match, player=player, submission=body.as_submission())
        status = HTTPStatus.CREATED if report.is_new else HTTPStatus.OK
        return Answer(status, match_json(report.match))

    return _once(player, key, act)


@router.post(
    "/{slug:slug}/matches/{int:id}/confirm",
    response={200: MatchOut} | REFUSALS,
    auth=PlayerToken(),
    tags=["Players"],
)
def confirm(request: PlayerRequest, slug: str, id: int, key: IdempotencyKey = "") -> JsonResponse:
    """Agree with your opponent's report."""
    return _answer_report(confirm_report, request.auth, id, key)


@router.post(
    "/{slug:slug}/matches/{int:id}/dispute",
    response={200: MatchOut} | REFUSALS,
    auth=PlayerToken(),
    tags=["Players"],
)
def dispute(request: PlayerRequest, slug: str, id: int, key: IdempotencyKey = "") -> JsonResponse:
    """Send your opponent's report to the desk."""
    return _answer_report(dispute_report, request.auth, id, key)


@router.post(
    "/{slug:slug}/matches/{int:id}/withdraw",
    response={200: MatchOut} | REFUSALS,
    auth=PlayerToken(),
    tags=["Players"],
)
def withdraw(request: PlayerRequest, slug: str, id: int, key: IdempotencyKey = "") -> JsonResponse:
    """Take back your own report or dispute, while the match does not count yet."""
    return _answer_report(withdraw_report, request.auth, id, key)


def _answer_report(service: Callable, player: Entry, number: int, key: str) -> JsonResponse:
    def act() -> Answer:
        match = service(match=match_numbered(player.event, number), player=player)
        return Answer(HTTPStatus.OK, match_json(match))

    return _once(player, key, act)


def _once(player: Entry, key: str, act: Callable[[], Answer]) -> JsonResponse:
    def act_and_tell() -> Answer:
        with noting() as consequences:
            done = act()
        return (
            Answer(done.status, done.body | {"consequences": consequences})
            if consequences
            else done
        )

    answer = answer_once(player=player, key=key, act=act_and_tell)
    return as_json(answer.body, answer.status)
