"""Where a bracket's matches go on the page. A large one is cut into sheets that each fit a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from tournaments.formats.brackets.bracket import Bracket
from tournaments.formats.brackets.shape import Side, Spot, WinnerOf

Column = list[Spot]


class Fit(NamedTuple):
    """The most that one sheet holds, in matches. `rows` is a power of two."""

    rows: int
    columns: int


A_PAGE = Fit(rows=8, columns=6)
A_SCROLLING_SCREEN = Fit(rows=16, columns=7)


@dataclass
class Sheet:
    """Byes are left out, so a match may be fed from more than one column back."""

    side: Side
    part: int
    parts: int
    columns: list[Column]
    rows: dict[Spot, float] = field(default_factory=dict)
    links: list[tuple[Spot, Spot]] = field(default_factory=list)
    """From a match to the one that its winner plays next."""
    height: int = 0


def lay_out(bracket: Bracket, fit: Fit = A_PAGE) -> list[Sheet]:
    rounds: dict[tuple[Side, int], Column] = {}
    for spot in bracket.nodes:
        rounds.setdefault((spot.side, spot.round), []).append(spot)
    upper = [column for (side, _number), column in rounds.items() if side != Side.LOSERS]
    lower = [column for (side, _number), column in rounds.items() if side == Side.LOSERS]
    sheets = [*_cut_up(Side.WINNERS, upper, fit), *_cut_up(Side.LOSERS, lower, fit)]
    for sheet in sheets:
        _arrange(bracket, sheet)
    return [sheet for sheet in sheets if sheet.columns]


def _cut_up(side: Side, columns: Sequence[Column], fit: Fit) -> Iterator[Sheet]:
    while columns:
        parts = max(1, len(columns[0]) // fit.rows)
        if parts > 1:
            tall = sum(len(column) >= max(parts, fit.rows) for column in columns)
            width = min(tall, fit.columns)
        else:
            width = ceil(len(columns) / ceil(len(columns) / fit.columns))
        band, columns = columns[:width], columns[width:]
        for part in range(parts):
            share = [c[part * len(c) // parts : (part + 1) * len(c) // parts] for c in band]
            yield Sheet(side, part + 1, parts, share)


def _arrange(bracket: Bracket, sheet: Sheet) -> None:
    """A match that nothing on the sheet feeds takes a new row. Others sit between their feeders."""
    contested = ([s for s in column if bracket.nodes[s].is_contested] for column in sheet.columns)
    sheet.columns = [column for column in contested if column]
    drawn = {spot for column in sheet.columns for spot in column}

    def place(spot: Spot) -> float:
        origins = (bracket.origin(source) for source in bracket.nodes[spot].sources)
        feeders = [o.spot for o in origins if isinstance(o, WinnerOf) and o.spot in drawn]
        sheet.links += [(feeder, spot) for feeder in feeders]
        if feeders:
            sheet.rows[spot] = sum(map(place, feeders)) / len(feeders)
        else:
            sheet.rows[spot] = sheet.height
            sheet.height += 1
        return sheet.rows[spot]

    for column in reversed(sheet.columns):
        for spot in column:
            if spot not in sheet.rows:
                place(spot)
