"""Looking at a game: from a seat, as a spectator, or as a record."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from brawlboard.core.rows import only
from brawlboard.server.pagecache import cached_by_version
from games.engine.reading import Json
from games.models import PlayedGame
from games.services.stakes import billing_of, table_state
from games.services.storage import Unplayable, find_game, open_game
from games.views.play.kinds import pages_for
from games.views.play.remembered import remember_seat


def _page_version(code: str) -> str | None:
    """With the time, since version numbers come round again after a backup is restored."""
    game = only(PlayedGame.objects.filter(code=code))
    if game is None:
        return None
    return f"{table_state(game, billing_of(game))}@{game.changed_at.isoformat()}"


@require_safe
@never_cache
def version(request: HttpRequest, code: str) -> HttpResponse:
    """All that a waiting page asks for, until the answer changes."""
    game = only(PlayedGame.objects.filter(code=code))
    state = table_state(game, billing_of(game)) if game else ""
    return HttpResponse(state, content_type="text/plain", status=200 if game else 404)


@cached_by_version(_page_version)
@require_safe
def watch(request: HttpRequest, code: str) -> HttpResponse:
    return _table(request, code)


@require_safe
def seat(request: HttpRequest, code: str, token: str) -> HttpResponse:
    return _table(request, code, token)


def _table(request: HttpRequest, code: str, token: str = "") -> HttpResponse:
    try:
        opened = open_game(code)
    except Unplayable:
        game = find_game(code)
        if game.finished:
            return redirect("play:replay", code)
        raise
    response = pages_for(opened).render(request, opened, token)
    if token and opened.game.casual:
        remember_seat(request, response, code, token)
    return response


def _record(game: PlayedGame) -> Json:
    if game.record is not None:
        return dict(game.record)
    opened = open_game(game.code)
    return opened.kind.record(opened.state)


@require_safe
@never_cache
def record(request: HttpRequest, code: str) -> HttpResponse:
    game = find_game(code)
    disposition = content_disposition_header(True, f"brawlboard-{game.code}.json")
    return JsonResponse(_record(game), headers={"Content-Disposition": disposition})


@cached_by_version(_page_version)
@require_safe
def replay(request: HttpRequest, code: str) -> HttpResponse:
    game = find_game(code)
    context: Json = {
        "game": game,
        "record": _record(game),
        "names": [s.name for s in game.seats.all()],
    }
    billing = None if game.finished else billing_of(game)
    context["stopped"] = billing.status if billing else ""
    return render(request, "games/play/replay.html", context)
