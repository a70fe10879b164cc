"""Reads cells from an xlsx workbook."""

import io
import warnings
from collections.abc import Iterator
from typing import Any

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.limits import MAX_FILE_COLUMNS, MAX_FILE_LINES
from tournaments.files.expansion import size_up
from tournaments.files.rows import too_many_rows
from tournaments.files.text import NumberedCells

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
    return "" if value is None else str(value)


def _unreadable() -> Refused:
    return Refused(_("The file is not an xlsx workbook that can be read. Save it as xlsx or CSV."))
