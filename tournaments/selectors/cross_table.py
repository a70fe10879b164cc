"""A round robin as a grid: everyone against everyone."""

from dataclasses import dataclass

from tournaments.formats.history import Badge
from tournaments.formats.round_robin import fixtures_of, groups_of, struck_off
from tournaments.selectors.pairings import Pairings
from tournaments.standings.ranks import Standing


@dataclass(frozen=True, slots=True)
class Cell:
    """The row's player against the column's. Without a `number`, they have no match."""

    number: int | None = None
    status: str = ""
    round: int | None = None
    mark: str = ""
    score: str = ""
    counts: bool = True


@dataclass(frozen=True, slots=True)
class CrossRow:
    label: str
    place: int | None
    standing: Standing
    cells: list[Cell]


@dataclass(frozen=True, slots=True)
class CrossTable:
    group: int | None
    rows: list[CrossRow]


def cross_tables(pairings: Pairings) -> list[CrossTable]:
    """One for each group, with its players in order of rank."""
    history, cells = pairings.history, _cells(pairings)
    standings = pairings.rules.standings(history)
    tables = []
    for group, badges in groups_of(history).items():
        ranked = [standing for standing in standings if standing.badge in badges]
        rows = [
            CrossRow(
                pairings.label(mine.badge),
                int(mine.figures.get("group_rank", 0)) or mine.rank,
                mine,
                [cells.get((mine.badge, theirs.badge), Cell()) for theirs in ranked],
            )
            for mine in ranked
        ]
        tables.append(CrossTable(group, rows))
    return tables


def _cells(pairings: Pairings) -> dict[tuple[Badge, Badge], Cell]:
    struck, cells = struck_off(pairings.history), {}
    for meeting in fixtures_of(pairings.history):
        for seat, badge in enumerate(meeting.seated):
            mark = score = ""
            if meeting.outcome:
                seen = meeting.outcome.seen_from(seat)
                mark = "W" if seen.winner == 0 else "D" if seen.is_draw else "L"
                score = "" if seen.is_forfeit else f"{seen.won}–{seen.lost}"
            counts = not struck.intersection(meeting.seated)
            cells[badge, meeting.seated[1 - seat]] = Cell(
                meeting.number, meeting.status, meeting.round, mark, score, counts
            )
    return cells
