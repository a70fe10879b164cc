"""What gets taped to the wall, and the champion's certificate."""

from typing import Any

from django.utils.translation import gettext_noop

from tournaments.display.queries.awards import awards_of
from tournaments.display.queries.bracket import draw_bracket
from tournaments.display.queries.charts import standings_columns
from tournaments.display.queries.standings import StandingRow, as_shown, champions, event_standings
from tournaments.display.queries.top_places import day_of
from tournaments.paper.sheets.badges import NO_PLAYERS
from tournaments.paper.sheets.base import Job, Sheet
from tournaments.shared.queries.stages import StagePage, has_page, outline_of

ROWS_A_PAGE = 30

PAIRINGS = Sheet(
    id="pairings",
    name=gettext_noop("Pairings by name"),
    summary=gettext_noop("Everyone in alphabetical order, with their table and opponent."),
    when_empty=gettext_noop("No matches are waiting to be played."),
    items=lambda job: job.pairings.by_name(job.chosen_round),
    per_page=ROWS_A_PAGE,
    suits=lambda stage: has_page(stage, StagePage.PAIRINGS),
    asks=("stage", "round"),
)

STANDINGS = Sheet(
    id="standings",
    name=gettext_noop("Standings"),
    summary=gettext_noop("As they are now, with the time on each page."),
    when_empty=NO_PLAYERS,
    items=lambda job: as_shown(event_standings(job.event), outline_of(job.event.stage)),
    context=lambda job: {"figures": standings_columns(job.event)},
    per_page=ROWS_A_PAGE,
)

BRACKETS = Sheet(
    id="brackets",
    name=gettext_noop("Bracket"),
    summary=gettext_noop("A large bracket is split into parts that each fill a page."),
    when_empty=gettext_noop("The bracket is drawn when the stage starts."),
    items=lambda job: draw_bracket(job.pairings),
    suits=lambda stage: has_page(stage, StagePage.BRACKET),
    asks=("stage",),
    landscape=True,
)


def crowned(job: Job) -> list[StandingRow]:
    return champions(event_standings(job.event)) if job.event.finished else []


def dated(job: Job) -> dict[str, Any]:
    """An event that was moved in with no times leaves the date to be written by hand."""
    return {"finished_at": job.event.finished_at if day_of(job.event) else None}


POSTER = Sheet(
    id="poster",
    name=gettext_noop("Join poster"),
    summary=gettext_noop(
        "Codes that join the wifi and open this event, and its rules on one page."
    ),
    items=lambda job: [job.event],
    asks=("wifi", "wifi_password"),
    numbered=False,
    prints_address=True,
)

CERTIFICATE = Sheet(
    id="certificate",
    name=gettext_noop("Champion's certificate"),
    summary=gettext_noop("Ready to sign. Joint champions get one each."),
    when_empty=gettext_noop("There is no champion until the event is played and finished."),
    items=crowned,
    context=dated,
    landscape=True,
    numbered=False,
)

AWARDS = Sheet(
    id="awards",
    name=gettext_noop("Awards"),
    summary=gettext_noop("A certificate for each award beside the champion's."),
    when_empty=gettext_noop("Awards are printed once the event is finished and somebody has one."),
    items=lambda job: awards_of(job.event) if job.event.finished else [],
    context=dated,
    landscape=True,
    numbered=False,
)
