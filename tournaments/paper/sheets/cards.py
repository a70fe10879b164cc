"""The paper that players write results on."""

from typing import Any

from django.utils.translation import gettext_noop

from tournaments.display.queries.pairings import Pairing
from tournaments.models import Stage
from tournaments.paper.sheets.badges import NO_PLAYERS
from tournaments.paper.sheets.base import Job, Sheet
from tournaments.shared.queries.multiplayer import TableMatch, tables_of_seating

CARDS_A_PAGE, SLIPS_A_PAGE = 2, 4
LINES_A_CARD = 10
# Past these there is no room for marks to circle, so players get a space to write in.
MOST_ROUNDS_TO_CIRCLE, MOST_MEETINGS_TO_CIRCLE = 7, 4


def marks_to_circle(job: Job) -> dict[str, Any]:
    settings = job.stage.settings
    rounds = 2 * max(job.stage.rules.lengths(settings)) - 1
    meetings = settings.get("max_meetings") or max(3, settings.get("meetings", 1))
    return {
        "lines": range(LINES_A_CARD),
        "wins_needed": settings["wins_needed"],
        "rounds": range(1, rounds + 1) if rounds <= MOST_ROUNDS_TO_CIRCLE else (),
        "meetings": range(1, meetings + 1) if meetings <= MOST_MEETINGS_TO_CIRCLE else (),
    }


def is_for_two(stage: Stage) -> bool:
    return stage.rules.records_wins_and_losses


def duels(job: Job) -> list[Pairing]:
    """Settled ones too, so that a slip keeps its page while the round is played."""
    pairings = job.pairings.by_table(job.chosen_round)
    return [pairing for pairing in pairings if len(pairing.meeting.seated) == 2]


NAMED_SCORECARDS = Sheet(
    id="scorecards",
    name=gettext_noop("Named scorecards"),
    summary=gettext_noop("One for each player, with W and L to circle. Two to a page."),
    when_empty=NO_PLAYERS,
    items=lambda job: job.entries,
    per_page=CARDS_A_PAGE,
    context=marks_to_circle,
    suits=is_for_two,
    asks=("badges",),
)

BLANK_SCORECARDS = Sheet(
    id="blank-scorecards",
    name=gettext_noop("Blank scorecards"),
    summary=gettext_noop("For latecomers, and for whoever fills their first."),
    items=lambda job: [None] * CARDS_A_PAGE * job.copies,
    per_page=CARDS_A_PAGE,
    context=marks_to_circle,
    suits=is_for_two,
    asks=("copies",),
    drawn_like="scorecards",
)

MATCH_SLIPS = Sheet(
    id="match-slips",
    name=gettext_noop("Match slips"),
    summary=gettext_noop("One for each table, for both players to sign. Four to a page."),
    when_empty=gettext_noop("No matches are waiting to be played."),
    items=duels,
    per_page=SLIPS_A_PAGE,
    context=marks_to_circle,
    suits=lambda stage: stage.rules.has_rounds and is_for_two(stage),
    asks=("stage", "round"),
)

BLANK_MATCH_SLIPS = Sheet(
    id="blank-match-slips",
    name=gettext_noop("Blank match slips"),
    summary=gettext_noop("For any two players to fill in and hand to the desk."),
    items=lambda job: [None] * SLIPS_A_PAGE * job.copies,
    per_page=SLIPS_A_PAGE,
    context=marks_to_circle,
    suits=is_for_two,
    asks=("copies",),
    drawn_like="match-slips",
)


MOST_LINES = 17  # Enough for eight players to reach three wins, and all that a page holds.


def table_sheets(job: Job) -> list[dict[str, Any]]:
    tables = tables_of_seating(job.stage, job.chosen_round)
    return [_sheet(table) for table in tables]


def _sheet(table: TableMatch) -> dict[str, Any]:
    """A line for each round that may be needed. Prey that never changes goes in the heading."""
    places, terms = table.places, table.terms
    prey = [[places[seat] for seat in each] for each in terms.prey(len(places))]
    nobody = [None] * len(places)
    longest = len(places) * (terms.wins_needed - 1) + 3  # With room for two ties.
    lines = terms.fixed_rounds(len(places)) or min(longest, MOST_LINES)
    return {
        "table": table,
        "headings": list(zip(places, prey[0] if len(prey) == 1 else nobody, strict=True)),
        "rounds": prey if table.prey_rotates else [nobody] * lines,
    }


TABLE_SHEETS = Sheet(
    id="table-sheets",
    name=gettext_noop("Table sheets"),
    summary=gettext_noop("One for each table: its seats, each round's prey, and room for points."),
    when_empty=gettext_noop("Nobody has been seated yet."),
    items=table_sheets,
    suits=lambda stage: stage.rules.has_seating_order,
    asks=("stage", "round"),
)
