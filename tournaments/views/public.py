"""The pages that anyone may see."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.listings.matches import MatchTable
from tournaments.listings.standings import StandingsTable
from tournaments.models import Event
from tournaments.selectors.desk import search_matches, with_player_counts
from tournaments.selectors.live import live_board
from tournaments.selectors.matches import find_match, with_players
from tournaments.selectors.roster import search_entries
from tournaments.selectors.scorecards import Card
from tournaments.selectors.standings import champions
from tournaments.views.access import public_view
from tournaments.views.helpers import entry_with_badge, paginated, search_text


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    events = with_player_counts(Event.objects.all())
    return render(request, "tournaments/public/home.html", {"events": events})


@public_view
def standings(request: HttpRequest, event: Event) -> HttpResponse:
    board = live_board(event)
    rows = shown = board.shown_rows
    if text := search_text(request):
        found = set(search_entries(event.entries.all(), text).values_list("pk", flat=True))
        shown = [row for row in rows if row.entry.pk in found]
    ratings = board.duels.ratings()
    context = {
        "event": event,
        "has_ratings": bool(ratings),
        "player_count": len(rows),
        "counts": board.counts,
        "champions": champions(rows) if event.finished else [],
        "table": paginated(request, StandingsTable(shown, event.stage, board.outline, ratings)),
    }
    return render(request, "tournaments/public/standings.html", context)


@public_view
def player(request: HttpRequest, event: Event, badge: int) -> HttpResponse:
    card = Card(entry_with_badge(event, badge))
    return render(request, "tournaments/public/player.html", {"event": event, "card": card})


@public_view
def matches(request: HttpRequest, event: Event) -> HttpResponse:
    table = MatchTable(with_players(search_matches(event, search_text(request))), event)
    context = {"event": event, "table": paginated(request, table)}
    return render(request, "tournaments/public/matches.html", context)


@public_view
def match(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    shown = find_match(event, number)
    replayed = (
        shown.results.filter(record__isnull=False).last() if shown.depth == "replay" else None
    )
    context = {"event": event, "match": shown, "record": replayed and replayed.record}
    return render(request, "tournaments/public/match.html", context)
