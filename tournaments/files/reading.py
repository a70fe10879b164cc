"""Turns a file, however it was saved, into rows with known columns."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from statistics import median_low
from typing import IO

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.limits import MAX_FILE_BYTES, MAX_FILE_LINES, MAX_FILE_ROWS, MEGABYTE
from tournaments.files.columns import Columns, Header, Hints, find_columns, squash
from tournaments.files.columns import Layout as Layout
from tournaments.files.rows import Row, RowProblems, too_many_rows
from tournaments.files.text import (
    DELIMITERS,
    NumberedCells,
    decode,
    encoding_of,
    is_json,
    split_cells,
    without_blank_ending,
)
from tournaments.files.workbook import OLD_EXCEL_SIGNATURE, ZIP_SIGNATURE, read_sheets
from tournaments.files.writing import unguard
from tournaments.names import tidy_text

MAX_TITLE_ROWS = 100
MAX_ROW_LENGTH = 1_000_000
SAMPLE_ROWS = 50  # Enough to tell what a column holds.

_TOO_WIDE = re.compile(rf"(?<![^\r\n])[^\r\n]{{{MAX_ROW_LENGTH + 1}}}")
_FIGURE = re.compile(r"[\d.,]*")
_FILLER = re.compile(r"(grand )?totals?:?( \d+)?|```\w*", re.IGNORECASE)


def _listed(headings: str) -> tuple[str, ...]:
    return tuple(headings.split(", "))


NICKNAMES = _listed(
    "short gamer tag, nickname, nick, handle, gamer tag, screen name, preferred name, alias"
)
_WHOLE_NAME = ("first_name", "last_name")

PLAYERS = Layout(
    required=("name",),
    columns={
        "name": (
            "display name",
            *NICKNAMES,
            *_listed("player, player name, badge name, attendee, full name, attendee name"),
            *_listed("participant, participant name, entrant, member name, guest name, username"),
            *_listed("your name, your full name, what is your name, what's your name"),
        ),
        "fighter": _listed("fighter name, button, button name, your fighter, your button"),
        "seed": ("seed number",),
        "badge": ("badge number", "badge no"),
        "club": (),
        "full_name": ("real name",),
        "first_name": _listed("given name, forename, attendee first name, guest first name"),
        "last_name": _listed("surname, family name, attendee last name, guest last name"),
        "contact": _listed(
            "email, email address, attendee email, your email, your email address, contact email, "
            "phone, phone number, mobile, cell phone"
        ),
        "status": _listed(
            "attendee status, ticket status, order status, payment status, registration status, "
            "booking status, approval status, guest status, void status, rsvp, rsvp status, "
            "attending"
        ),
    },
    often_blank=NICKNAMES,
    made_of={"name": _WHOLE_NAME, "full_name": _WHOLE_NAME},
    gathered=("status",),
    wordy=("name",),
)

RESULTS = Layout(
    required=("player", "opponent", "result"),
    columns={
        "player": _listed("player name, player 1, player one, player a, p1, player number"),
        "opponent": _listed("opponent name, player 2, player two, player b, p2, opponent number"),
        "result": ("results",),
        "scores": ("score",),
        "player_fighter": ("player's fighter", "player 1 fighter"),
        "opponent_fighter": ("opponent's fighter", "player 2 fighter"),
        "meeting": ("meeting number", "meeting no"),
        "time": ("played at", "time played"),
        "status": (),
    },
)

PAIRINGS = Layout(
    required=("player", "opponent"),
    columns={
        "player": RESULTS.columns["player"],
        "opponent": RESULTS.columns["opponent"],
        "round": ("round number", "round no"),
    },
)

TABLE_RESULTS = Layout(
    required=("table", "result"),
    columns={
        "table": ("table number", "table no"),
        "result": ("results",),
        "seating": ("seating number",),
        "status": (),
    },
)


@dataclass(frozen=True)
class Reading:
    """What a person says about a file. Whatever is left out is worked out."""

    encoding: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    has_header: bool = True


@dataclass(frozen=True)
class Spreadsheet:
    """It has no rows while its `columns` have a problem. A workbook has no `encoding`."""

    columns: Columns
    rows: list[Row]
    encoding: str = ""


def read_rows(file: IO[bytes], layout: Layout, *, encoding: str = "") -> list[Row]:
    sheet, problems = read_sheet(contents_of(file), layout, Reading(encoding), {}), RowProblems()
    if problem := sheet.columns.problem:
        raise Refused(f"{problem} {_('Its columns can be %s.') % ', '.join(layout.columns)}")
    for row in sheet.rows:
        with problems.noting(row):
            row.check()
    problems.raise_if_any()
    return sheet.rows


def contents_of(file: IO[bytes]) -> bytes:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise Refused(
            _("The file is too large: the limit is %d MB.") % (MAX_FILE_BYTES // MEGABYTE)
        )
    return data


def read_sheet(data: bytes, layout: Layout, reading: Reading, hints: Hints) -> Spreadsheet:
    if data.startswith(OLD_EXCEL_SIGNATURE):
        raise Refused(_("This is an old or locked Excel file. Save it as plain xlsx or CSV."))
    if data.startswith(ZIP_SIGNATURE):
        encoding, grid = "", _best_sheet(data, layout, reading)
    else:
        encoding = reading.encoding or encoding_of(data)
        grid = _best_split(decode(data, encoding), layout, reading)
    columns = find_columns(layout, grid.header, reading.columns, hints)
    if columns.problem:
        if grid.failure:
            raise grid.failure
        return Spreadsheet(columns, [], encoding)
    return Spreadsheet(
        columns, list(_rows(columns, grid.body(), from_text=bool(encoding))), encoding
    )


class _Grid:
    """One sheet of a workbook, or a text as one delimiter splits it, and its likeliest header."""

    def __init__(self, lines: Iterator[NumberedCells], layout: Layout, reading: Reading) -> None:
        self._lines, self._layout, self._chosen = lines, layout, reading.columns
        self._top: list[list[str]] = []
        self.failure: Refused | None = None
        try:
            self._top.extend(cells for _number, cells in islice(lines, MAX_TITLE_ROWS))
        except Refused as refusal:
            self.failure = refusal
        self.usual_width = median_low([*filter(None, map(_width, self._top))] or [0])
        self.usual_cells = median_low([len(cells) for cells in self._top if cells] or [0])
        number = self._header_number() if reading.has_header else 0
        cells = self._top[number - 1] if number else [""] * max(map(len, self._top), default=0)
        sample = [row for row in self._top[number:] if _width(row) and row != cells]
        self.header = Header(number, cells, sample[:SAMPLE_ROWS])
        self.known = self._known(cells)
        self.is_complete = not layout.missing(self.known)

    def body(self) -> Iterator[NumberedCells]:
        if self.failure:
            raise self.failure
        return chain(islice(enumerate(self._top, 1), self.header.number, None), self._lines)

    def _known(self, cells: list[str]) -> dict[str, int]:
        headings = [squash(cell) for cell in cells] if self._chosen else []
        return self._layout.locate(cells) | {
            column: headings.index(squash(label))
            for column, label in self._chosen.items()
            if squash(label) and not label.isdecimal() and squash(label) in headings
        }

    def _header_number(self) -> int:
        """The first row with the required headings, or else the nearest thing to one."""
        title, nearest = 0, (0, False, 0)
        for number, cells in enumerate(self._top, 1):
            known = self._known(cells)
            if not _width(cells) or _is_caption(cells, known):
                continue
            if not self._layout.missing(known):
                # A title such as "Player" stands alone above a wider table.
                if _width(cells) > 1 or not (title or self.usual_width > 1):
                    return number
                title = title or number
            nearest = max(nearest, (len(known), _width(cells) >= self.usual_width, -number))
        return title or -nearest[2] or next((n for n, c in enumerate(self._top, 1) if c), 0)


def _width(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _is_caption(cells: list[str], known: Mapping[str, int]) -> bool:
    """A title row such as `Name:,Spring Con`, whose label could pass for a heading."""
    labels = [cell.strip().endswith(":") for cell in cells if cell.strip()]
    return labels == [True, False] and len(known) == 1


def _best_sheet(data: bytes, layout: Layout, reading: Reading) -> _Grid:
    grids = []
    for sheet in read_sheets(data):
        grids.append(grid := _Grid(sheet, layout, reading))
        if grid.is_complete or grid.failure:
            return grid
    if not any(grid.usual_width for grid in grids):
        raise Refused(_("The file is empty."))
    return max(grids, key=lambda grid: (len(grid.known), grid.usual_width))


def _best_split(text: str, layout: Layout, reading: Reading) -> _Grid:
    if not text.strip():
        raise Refused(_("The file is empty."))
    if is_json(text):
        problem = _(
            "This file is JSON, and not a spreadsheet. Use xlsx or CSV here. A whole event comes "
            "in by “event restore”, or from Challonge by “event import”, or at the desk."
        )
        raise Refused(problem)
    text = without_blank_ending(text)
    _check_length(text)
    grids = {each: _Grid(split_cells(text, each), layout, reading) for each in DELIMITERS}

    def fit(delimiter: str) -> tuple[int, ...]:
        grid = grids[delimiter]
        width = len(grid.header.cells) if grid.is_complete else grid.usual_cells
        # With one column nothing is split, and the rarest delimiter leaves names as they are.
        return grid.is_complete, len(grid.known), width, delimiter == "\t"

    best = grids[max(grids, key=fit)]
    # What went wrong under a delimiter that the file does not use is not the cause.
    likeliest = grids[max(DELIMITERS, key=text.count)]
    return likeliest if likeliest.failure and not best.is_complete else best


def _check_length(text: str) -> None:
    """Before any row is parsed. Only a quoted cell can make a row of several lines."""
    lines = max(text.count("\n"), text.count("\r"))
    if lines > MAX_FILE_LINES:
        raise too_many_rows()
    if lines > MAX_FILE_ROWS and '"' not in text:
        filled = sum(1 for line in text.splitlines() if line.strip(f"{DELIMITERS} "))
        if filled > MAX_FILE_ROWS + 1:  # One is the header.
            raise too_many_rows()
    if wide := _TOO_WIDE.search(text):
        problem = _(
            "Row %(row)d is too wide: the limit is %(most)s characters. A file needs a header "
            "row, and then a line of its own for each player or result."
        )
        row = 1 + max(text.count(end, 0, wide.start()) for end in "\r\n")
        raise Refused(problem % {"row": row, "most": f"{MAX_ROW_LENGTH:,}"})


def _rows(columns: Columns, lines: Iterator[NumberedCells], *, from_text: bool) -> Iterator[Row]:
    layout, header = columns.layout, columns.header
    places = [*columns.places.items(), *columns.extras]
    count = 0
    for number, cells in lines:
        if from_text and any(cell.strip() for cell in cells[len(header.cells) :]):
            problem = _(
                "Row %d has more cells than the header has. Put quotation marks round a value "
                "with a comma in it."
            )
            raise Refused(problem % number)
        values: dict[str, str] = {}
        for column, place in places:
            text = tidy_text(cells[place]) if place < len(cells) else ""
            if not values.get(column):
                values[column] = unguard(text) if from_text else text
            elif text and column in layout.gathered:
                values[column] += f"; {text}"
        if cells == header.cells or _is_filler(values):
            continue
        for column, pieces in layout.made_of.items():
            if whole := " ".join(filter(None, map(values.get, pieces))):
                values[column] = values.get(column) or whole
        if (count := count + 1) > MAX_FILE_ROWS:
            raise too_many_rows()
        yield Row(number, values)


def _is_filler(values: Mapping[str, str]) -> bool:
    """A blank row, a line of totals, or the fence round a table that was pasted from a chat."""
    words = [value for value in values.values() if not _FIGURE.fullmatch(value)]
    return not any(values.values()) or (len(words) == 1 and bool(_FILLER.fullmatch(words[0])))
