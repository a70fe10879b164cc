"""The paper that lies on each table of a `tables` stage."""

from typing import Any

from django.utils.translation import gettext_noop

from tournaments.printing.base import Job, Sheet
from tournaments.selectors.multiplayer import Sitting, sittings_in

MOST_LINES = 17  # Enough for eight players to reach three wins, and all that a page holds.


def table_sheets(job: Job) -> list[dict[str, Any]]:
    tables = sittings_in(job.stage, job.chosen_round)
    return [{"table": table, "rounds": _rounds(table)} for table in tables]


def _rounds(table: Sitting) -> list[list[str]]:
    """A line for each round that may be needed, with each seat's prey where that is known."""
    places, terms = table.places, table.terms
    longest = len(places) * (terms.wins_needed - 1) + 3  # With room for two ties.
    count = terms.fixed_rounds(len(places)) or min(longest, MOST_LINES)
    return [
        [place.prey[index] if table.prey_rotates else "" for place in places]
        for index in range(count)
    ]


TABLE_SHEETS = Sheet(
    id="table-sheets",
    name=gettext_noop("Table sheets"),
    summary=gettext_noop("One for each table: its seats, each round's prey, and room for points."),
    when_empty=gettext_noop("Nobody has been seated yet."),
    items=table_sheets,
    suits=lambda stage: stage.rules.multiplayer,
    asks=("stage", "round"),
)
