"""The paper that lies on each table of a `tables` stage."""

from typing import Any

from django.utils.translation import gettext_noop

from tournaments.printing.base import Job, Sheet
from tournaments.selectors.multiplayer import Sitting, sittings_in

MOST_LINES = 17  # Enough for eight players to reach three wins, and all that a page holds.


def table_sheets(job: Job) -> list[dict[str, Any]]:
    tables = sittings_in(job.stage, job.chosen_round)
    return [_sheet(table) for table in tables]


def _sheet(table: Sitting) -> dict[str, Any]:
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
    suits=lambda stage: stage.rules.multiplayer,
    asks=("stage", "round"),
)
