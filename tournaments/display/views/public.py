"""The pages that anyone may see."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from tournaments.display.queries.awards import awards_of
from tournaments.display.queries.charts import chart_leaders, main_figure, results_by_fighter
from tournaments.display.queries.live import live_standings
from tournaments.display.queries.programme import cards_of, listed, programme_of
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.display.queries.standings import as_shown, champions
from tournaments.display.tables import FighterRecordTable, StandingsTable
from tournaments.display.views.stages import render_bracket
from tournaments.models import Event
from tournaments.results.queries import search_matches
from tournaments.results.tables import MatchTable
from tournaments.shared.access import public_view
from tournaments.shared.own_cards import own_cards, own_passes
from tournaments.shared.pages import entry_with_badge, number_in, paginated, search_text
from tournaments.shared.queries.matches import find_match, with_players
from tournaments.shared.queries.players import search_entries
from tournaments.shared.queries.stages import opens_on_bracket


@require_safe
@cache_control(private=True, no_cache=True)
def home(request: HttpRequest) -> HttpResponse:
    events = listed(Event.objects.all())
    programme = programme_of(events)
    context = {
        "events": events,
        "programme": programme,
        "series": dict.fromkeys(
            each.series for each in programme.now + programme.coming if each.series
        ),
        "passes": own_passes(request),
        "cards": cards_of(own_cards(request)),
    }
    return render(request, "tournaments/display/home.html", context)


@public_view
def front_page(request: HttpRequest, event: Event) -> HttpResponse:
    """A bracket event's bracket, though a link that searches or sorts still means the standings."""
    if opens_on_bracket(event) and not request.GET.keys() & {"q", "sort", "page"}:
        return render_bracket(request, event)
    return _render_standings(request, event)


@public_view
def standings(request: HttpRequest, event: Event) -> HttpResponse:
    return _render_standings(request, event)


def _render_standings(request: HttpRequest, event: Event) -> HttpResponse:
    board = live_standings(event)
    rows = shown = board.shown_rows
    if text := search_text(request):
        found = set(search_entries(event.entries.all(), text).values_list("pk", flat=True))
        shown = [row for row in rows if row.entry.pk in found]
    ratings = board.duels.ratings()
    context = {
        "event": event,
        "shows_standings": True,
        "has_ratings": bool(ratings),
        "player_count": len(rows),
        "counts": board.counts,
        "champions": champions(rows) if event.finished else [],
        "awards": awards_of(event) if event.finished else [],
        "table": paginated(request, StandingsTable(shown, event.stage, board.outline, ratings)),
    }
    return render(request, "tournaments/display/standings.html", context)


@public_view
def player(request: HttpRequest, event: Event, badge: int) -> HttpResponse:
    card = PhoneCard(entry_with_badge(event, badge))
    return render(request, "tournaments/display/player.html", {"event": event, "card": card})


@public_view
def matches(request: HttpRequest, event: Event) -> HttpResponse:
    table = MatchTable(with_players(search_matches(event, search_text(request))), event)
    context = {"event": event, "table": paginated(request, table)}
    return render(request, "tournaments/display/matches.html", context)


@public_view
def match(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    shown = find_match(event, number)
    replayed = (
        shown.results.filter(record__isnull=False).last() if shown.depth == "replay" else None
    )
    context = {"event": event, "match": shown, "record": replayed and replayed.record}
    context["names"] = [str(player) for player in shown.players]
    return render(request, "tournaments/display/match.html", context)


EMBEDDED_ROWS = 10


@public_view
def charts(request: HttpRequest, event: Event) -> HttpResponse:
    context = {
        "event": event,
        "chart": chart_leaders(event, live_standings(event).rows),
        "table": paginated(request, FighterRecordTable(results_by_fighter(event), event)),
    }
    return render(request, "tournaments/display/charts.html", context)


@xframe_options_exempt
def embed(request: HttpRequest, slug: str) -> HttpResponseBase:
    """It has no form and shows nothing personal, so a frame can trick nobody."""
    response = _embedded_table(request, slug=slug)
    policy = settings.CONTENT_SECURITY_POLICY
    response["Content-Security-Policy"] = policy.replace("; frame-ancestors 'none'", "")
    return response


@public_view
def _embedded_table(request: HttpRequest, event: Event) -> HttpResponse:
    theme, board = request.GET.get("theme"), live_standings(event)
    count = number_in(request.GET, "rows") or EMBEDDED_ROWS
    context = {
        "event": event,
        "rows": as_shown(board.rows, board.outline)[:count],
        "main_figure": main_figure(event),
        "theme": theme if theme in ("light", "dark") else None,
    }
    return render(request, "tournaments/display/embed.html", context)
