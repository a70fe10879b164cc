"""Turns a file, however it was saved, into rows with known columns."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import IO

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.limits import MAX_FILE_BYTES, MAX_FILE_LINES, MAX_FILE_ROWS, MEGABYTE
from tournaments.files.rows import Row, too_many_rows
from tournaments.files.text import (
    DELIMITERS,
    NumberedCells,
    decode,
    split_cells,
    without_blank_ending,
)
from tournaments.files.workbook import OLD_EXCEL_SIGNATURE, ZIP_SIGNATURE, read_sheets
from tournaments.files.writing import unguard
from tournaments.names import player_key, tidy_text

MAX_TITLE_ROWS = 100
MAX_ROW_LENGTH = 1_000_000

_TOO_WIDE = re.compile(rf"(?<![^\r\n])[^\r\n]{{{MAX_ROW_LENGTH + 1}}}")
_FIGURE = re.compile(r"[\d.,]*")
_FILLER = re.compile(r"(grand )?totals?:?( \d+)?|```\w*", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """The columns of a kind of file, each with the other headings that people give it."""

    required: tuple[str, ...]
    columns: Mapping[str, tuple[str, ...]]
    # Headings that people leave blank. Such a row takes the column's next heading in the file.
    often_blank: tuple[str, ...] = ()

    def locate(self, cells: list[str]) -> dict[str, int]:
        headings = [_squash(cell) for cell in cells]
        found = {}
        for column, others in self.columns.items():
            for heading in map(_squash, (column, *others)):
                if heading in headings:
                    found[column] = headings.index(heading)
                    break
        return found

    def locate_spares(self, cells: list[str]) -> dict[str, int]:
        passed_over = set(map(_squash, self.often_blank))
        return self.locate(["" if _squash(cell) in passed_over else cell for cell in cells])


NICKNAMES = ("nickname", "nick", "handle", "gamer tag", "screen name", "preferred name", "alias")

PLAYERS = Layout(
    required=("name",),
    columns={
        "name": (
            "display name",
            *NICKNAMES,
            "player",
            "player name",
            "badge name",
            "attendee",
            "full name",
        ),
        "fighter": ("fighter name", "button"),
        "seed": (),
        "club": ("club name",),
        "badge": ("badge number", "badge no"),
        "full_name": ("real name",),
        "contact": ("email", "email address", "phone"),
    },
    often_blank=NICKNAMES,
)

RESULTS = Layout(
    required=("player", "opponent", "result"),
    columns={
        "player": ("player name",),
        "opponent": ("opponent name",),
        "result": ("results",),
        "scores": ("score",),
        "player_fighter": ("player's fighter",),
        "opponent_fighter": ("opponent's fighter",),
        "meeting": ("meeting number", "meeting no"),
        "time": (),
        "status": (),
    },
)

TABLE_RESULTS = Layout(
    required=("table", "result"),
    columns={
        "table": ("table number", "table no"),
        "result": ("results",),
        "seating": (),
        "status": (),
    },
)


@dataclass(frozen=True)
class _Header:
    number: int
    cells: list[str]
    places: dict[str, int]


def read_rows(file: IO[bytes], layout: Layout, *, encoding: str = "") -> list[Row]:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise Refused(
            _("The file is too large: the limit is %d MB.") % (MAX_FILE_BYTES // MEGABYTE)
        )
    if data.startswith(OLD_EXCEL_SIGNATURE):
        raise Refused(_("This is an old or locked Excel file. Save it as plain xlsx or CSV."))
    if data.startswith(ZIP_SIGNATURE):
        return _read_workbook(data, layout)
    return _read_text(decode(data, encoding), layout)


def _read_workbook(data: bytes, layout: Layout) -> list[Row]:
    headers = []
    for sheet in read_sheets(data):
        headers.append(header := _find_header(sheet, layout))
        if _is_complete(header, layout):
            return list(_rows_under(header, layout, sheet, from_text=False))
    raise _no_header(headers, layout)


def _read_text(text: str, layout: Layout) -> list[Row]:
    if not text.strip():
        raise Refused(_("The file is empty."))
    text = without_blank_ending(text)
    _check_length(text)
    headers, failures = {}, {}
    for delimiter in DELIMITERS:
        try:
            headers[delimiter] = _find_header(split_cells(text, delimiter), layout)
        except Refused as refusal:
            failures[delimiter] = refusal
    usable = {each: header for each, header in headers.items() if _is_complete(header, layout)}
    if not usable:
        # What went wrong under a delimiter that the file does not use is not the cause.
        likeliest = max(DELIMITERS, key=text.count)
        raise failures.get(likeliest) or _no_header(list(headers.values()), layout)
    # With one column nothing is split, and the rarest delimiter leaves names as they are.
    delimiter = max(
        usable, key=lambda each: (len(usable[each].places), len(usable[each].cells), each == "\t")
    )
    header = usable[delimiter]
    return list(
        _rows_under(header, layout, islice(split_cells(text, delimiter), header.number, None))
    )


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


def _find_header(lines: Iterator[NumberedCells], layout: Layout) -> _Header:
    """The first row with the required headings, or else the nearest thing to one."""
    nearest = _Header(0, [], {})
    for number, cells in islice(lines, MAX_TITLE_ROWS):
        header = _Header(number, cells, layout.locate(cells))
        if _is_caption(header):
            continue
        if _is_complete(header, layout):
            return header
        nearest = max(nearest, header, key=lambda each: len(each.places))
    return nearest


def _is_caption(header: _Header) -> bool:
    """A title row such as `Name:,Spring Con`, whose label could pass for a heading."""
    labels = [cell.strip().endswith(":") for cell in header.cells if cell.strip()]
    return labels == [True, False] and len(header.places) == 1


def _is_complete(header: _Header, layout: Layout) -> bool:
    return all(column in header.places for column in layout.required)


def _rows_under(
    header: _Header, layout: Layout, lines: Iterator[NumberedCells], *, from_text: bool = True
) -> Iterator[Row]:
    _check_no_twins(header)
    spares = layout.locate_spares(header.cells).items() - header.places.items()
    places = [*header.places.items(), *spares]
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
            if place < len(cells) and not values.get(column):
                text = tidy_text(cells[place])
                values[column] = unguard(text) if from_text else text
        if cells == header.cells or _is_filler(values):
            continue
        if (count := count + 1) > MAX_FILE_ROWS:
            raise too_many_rows()
        yield Row(number, values)


def _is_filler(values: Mapping[str, str]) -> bool:
    """A blank row, a line of totals, or the fence round a table that was pasted from a chat."""
    words = [value for value in values.values() if not _FIGURE.fullmatch(value)]
    return not any(values.values()) or (len(words) == 1 and bool(_FILLER.fullmatch(words[0])))


def _check_no_twins(header: _Header) -> None:
    headings = [_squash(cell) for cell in header.cells]
    for place in header.places.values():
        if headings.count(headings[place]) > 1:
            details = {"row": header.number, "column": header.cells[place].strip()}
            raise Refused(_('Row %(row)d has two columns called "%(column)s".') % details)


def _squash(heading: str) -> str:
    return re.sub(r"[\W_]", "", player_key(heading))


def _no_header(headers: list[_Header], layout: Layout) -> Refused:
    found = max((header.places for header in headers), key=len, default={})
    details = {
        "missing": ", ".join(column for column in layout.required if column not in found),
        "columns": ", ".join(layout.columns),
    }
    problem = _(
        "The file has no header row with the column %(missing)s. Its columns can be %(columns)s."
    )
    return Refused(problem % details)
