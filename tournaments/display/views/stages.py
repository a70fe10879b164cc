"""The public pages of a paired stage."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from brawlboard.core.errors import NotFound
from tournaments.display.queries.bracket import draw_bracket
from tournaments.display.queries.live import live_standings
from tournaments.display.queries.pairings import Pairing, Pairings, cross_tables
from tournaments.display.queries.standings import as_shown, champions, explain_rank, stage_standings
from tournaments.display.tables import StandingsTable
from tournaments.formats.brackets.layout import A_SCROLLING_SCREEN
from tournaments.models import Event, Stage
from tournaments.names import searching_players_for
from tournaments.shared.access import public_view
from tournaments.shared.pages import (
    entry_with_badge,
    is_published,
    number_in,
    paginated,
    rows_a_page,
    search_text,
)
from tournaments.shared.queries.stages import StagePage, outline_of, stages_so_far, stages_with

ROWS_A_PAGE = 200


@public_view
def pairings(request: HttpRequest, event: Event) -> HttpResponse:
    stage, stages = _chosen_stage(request, event, StagePage.PAIRINGS)
    found, text = Pairings(stage), search_text(request)
    asked = number_in(request.GET, "round")
    number = asked if asked in found.rounds else found.current_round
    by_table = request.GET.get("by") == "table"
    rows: list = (
        [row for row in found.by_table(number) if _mentions(row, text)]
        if by_table
        else [row for row in found.by_name(number) if _mentions(row.pairing, text)]
    )
    context = {
        "event": event,
        "stage": stage,
        "stages": stages,
        "rounds": found.rounds,
        "round": number,
        "title": found.title(number),
        "by_table": by_table,
        "page": Paginator(rows, rows_a_page(request, ROWS_A_PAGE)).get_page(
            request.GET.get("page")
        ),
        "still_out": found.still_out() if number == found.current_round else [],
    }
    return render(request, "tournaments/display/pairings.html", context)


@public_view
def bracket(request: HttpRequest, event: Event) -> HttpResponse:
    return render_bracket(request, event)


def render_bracket(request: HttpRequest, event: Event) -> HttpResponse:
    stage, stages = _chosen_stage(request, event, StagePage.BRACKET)
    found = Pairings(stage)
    entries = [found.roster.by_badge[each.badge] for each in found.history.entrants]
    badge = number_in(request.GET, "follow")
    followed = next((entry for entry in entries if entry.badge == badge), None)
    context = {
        "event": event,
        "stage": stage,
        "stages": stages,
        "shows_bracket": True,
        "is_latest": stage == stages[-1],
        "champions": champions(live_standings(event).shown_rows) if event.finished else [],
        "drawings": draw_bracket(
            found, follow=badge, fit=A_SCROLLING_SCREEN, live=not is_published(request)
        ),
        "players": [(e.badge, found.label(e.badge)) for e in sorted(entries, key=lambda e: e.key)],
        "followed": followed,
        "path": found.appointments_of(followed.badge) if followed else [],
    }
    return render(request, "tournaments/display/bracket.html", context)


@public_view
def cross_table(request: HttpRequest, event: Event) -> HttpResponse:
    stage, stages = _chosen_stage(request, event, StagePage.CROSS_TABLE)
    tables = cross_tables(Pairings(stage)) if stage.started else []
    context = {"event": event, "stage": stage, "stages": stages, "tables": tables}
    return render(request, "tournaments/display/cross_table.html", context)


@public_view
def one_stage(request: HttpRequest, event: Event) -> HttpResponse:
    stages = stages_so_far(event)
    stage = _asked_for(request, stages)
    outline = outline_of(stage)
    rows = as_shown(stage_standings(stage), outline)
    table = paginated(request, StandingsTable(rows, stage, outline))
    context = {"event": event, "stage": stage, "stages": stages, "table": table}
    return render(request, "tournaments/display/stage_standings.html", context)


@public_view
def tiebreaks(request: HttpRequest, event: Event, badge: int) -> HttpResponse:
    entry = entry_with_badge(event, badge)
    context = {"event": event, "entry": entry, "explanations": explain_rank(entry)}
    return render(request, "tournaments/display/tiebreaks.html", context)


def _chosen_stage(request: HttpRequest, event: Event, page: StagePage) -> tuple[Stage, list[Stage]]:
    """The stage asked for, or else the latest with this page, and all that have it."""
    stages = stages_with(event, page, published=is_published(request))
    if not stages:
        raise NotFound(_("No stage of %s has that page yet.") % event.name)
    return _asked_for(request, stages), stages


def _asked_for(request: HttpRequest, stages: list[Stage]) -> Stage:
    asked = number_in(request.GET, "stage")
    return next((stage for stage in stages if stage.number == asked), stages[-1])


def _mentions(pairing: Pairing, text: str) -> bool:
    is_wanted = searching_players_for(text)
    entries = (corner.entry for corner in pairing.corners if corner.entry)
    return any(is_wanted(entry.badge, entry.name) for entry in entries)
