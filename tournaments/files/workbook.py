"""Reads cells from an xlsx workbook, having first made sure of its size."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from brawlboard.core import limits
from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.limits import MAX_FILE_COLUMNS, MAX_FILE_LINES
from tournaments.files.rows import too_many_rows
from tournaments.files.text import NumberedCells

CHUNK_BYTES = 256 * 1024

_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-Fa-f])_")  # As _x000D_ for a line break.
_ROW_END = re.compile(rb"</(?:\w+:)?row>")
_ROW_NUMBER = re.compile(rb'<(?:\w+:)?row r="(\d{1,9})"')
_VALUE_END = re.compile(rb"</(?:\w+:)?(?:v|is)>")
_STRING_END = re.compile(rb"</(?:\w+:)?si>")


@dataclass
class _Tally:
    """Of one part of the workbook, so far."""

    rows: int = 0
    strings: int = 0
    loose_tags: int = 0  # Since the last row or string. The parser holds all of these at once.
    blank_from: int | None = None

    def add(self, chunk: bytes) -> None:
        strings = len(_STRING_END.findall(chunk))
        row_number = _ROW_NUMBER.search(chunk)
        self.strings += strings
        if _VALUE_END.search(chunk):
            self.rows += sum(1 for row in _ROW_END.split(chunk)[:-1] if _VALUE_END.search(row))
            self.blank_from = None
        elif row_number and self.blank_from is None:
            self.blank_from = int(row_number[1])
        in_a_list = strings or row_number or _ROW_END.search(chunk)
        self.loose_tags = 0 if in_a_list else self.loose_tags + chunk.count(b"<")

    def check(self) -> None:
        if self.rows > limits.MAX_FILE_ROWS + 1:  # One is the header.
            raise too_many_rows()
        if self.strings > limits.MAX_WORKBOOK_STRINGS:
            problem = _("The workbook holds more than the limit of %s texts. Save it as CSV.")
            raise Refused(problem % f"{limits.MAX_WORKBOOK_STRINGS:,}")
        if self.loose_tags > limits.MAX_WORKBOOK_TAGS:
            raise Refused(_("The workbook's formatting is over the limit. Save it as CSV."))


def size_up(file: IO[bytes]) -> dict[str, int | None]:
    """Refuses one that is too large. Returns, by part, a row from which there are no values."""
    with zipfile.ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNZIPPED_BYTES:
            problem = _("The workbook unpacks to more than the limit of %d MB.")
            raise Refused(problem % (limits.MAX_UNZIPPED_BYTES // limits.MEGABYTE))
        tallies = {name: _Tally() for name in archive.namelist()}
        for name, tally in tallies.items():
            for chunk in _chunks(archive, name):
                tally.add(chunk)
                tally.check()
    return {name: tally.blank_from for name, tally in tallies.items()}


def _chunks(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """Each stops where a tag starts, so that none is cut in two."""
    carried = b""
    with archive.open(name) as part:
        while read := part.read(CHUNK_BYTES):
            whole, opener, rest = read.rpartition(b"<")
            yield carried + (whole if opener else rest)
            carried = opener + rest if opener else b""
    yield carried


ZIP_SIGNATURE = b"PK\x03\x04"
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"


def read_sheets(data: bytes) -> list[Iterator[NumberedCells]]:
    import openpyxl  # Slow to import, and most files are text.

    try:
        blank_from = size_up(io.BytesIO(data))
        with warnings.catch_warnings(action="ignore"):  # About styles and such, which go unread.
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except Refused:
        raise
    except Exception as error:  # openpyxl lets through whatever zip and XML parsing raise.
        raise _unreadable() from error
    visible: list[Any] = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    return [_cells(sheet, blank_from.get(sheet._worksheet_path)) for sheet in visible]


def _cells(sheet: Any, last_row: int | None) -> Iterator[NumberedCells]:
    sheet.reset_dimensions()  # Some programs write the wrong ones, which would hide rows.
    try:
        for number, values in enumerate(sheet.iter_rows(max_row=last_row, values_only=True), 1):
            if number > MAX_FILE_LINES:
                raise too_many_rows()
            yield number, [_as_text(value) for value in values[:MAX_FILE_COLUMNS]]
    except Refused:
        raise
    except Exception as error:
        raise _unreadable() from error


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(lambda found: chr(int(found[1], 16)), value)
    return "" if value is None else str(value)


def _unreadable() -> Refused:
    return Refused(_("The file is not an xlsx workbook that can be read. Save it as xlsx or CSV."))
