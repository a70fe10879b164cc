"""Who sits at which table."""

from collections import defaultdict
from collections.abc import Sequence

from tournaments.formats.history import UNSETTLED, Badge, Status
from tournaments.formats.paired import Fixture
from tournaments.formats.seating import assign_tables
from tournaments.models import Entry, Stage


def fixed_tables(stage: Stage) -> dict[Badge, int]:
    fixed = stage.event.entries.filter(status=Entry.Status.ACTIVE, fixed_table__isnull=False)
    return {badge: table for badge, table in fixed.values_list("badge", "fixed_table") if table}


def tables_for(stage: Stage, fixtures: Sequence[Fixture]) -> list[int | None]:
    """A table for each fixture that is to be played, without moving any other match.

    A pairing round has the room to itself. In a bracket, a table is free once its match is over.
    """
    sittings: dict[int | None, list[int]] = defaultdict(list)
    for index, fixture in enumerate(fixtures):
        if fixture.status == Status.OPEN:
            sittings[None if fixture.bracket else fixture.round].append(index)
    tables: list[int | None] = [None] * len(fixtures)
    fixed = fixed_tables(stage) if sittings else {}
    for round_number, indexes in sittings.items():
        held = _tables_held(stage, round_number)
        for index in indexes:
            tables[index] = held.get(fixtures[index].number)
        unseated = [index for index in indexes if tables[index] is None]
        given = assign_tables([fixtures[index].players for index in unseated], fixed, held.values())
        for index, table in zip(unseated, given, strict=True):
            tables[index] = table
    return tables


def _tables_held(stage: Stage, round_number: int | None) -> dict[int | None, int]:
    if round_number is None:
        matches = stage.matches.filter(status__in=[Status.OPEN, *UNSETTLED])
    else:
        matches = stage.matches.filter(round=round_number).exclude(status=Status.VOID)
    return {number: table for number, table in matches.values_list("number", "table") if table}
