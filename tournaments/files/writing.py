"""Writes spreadsheets in which users' text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Formatted:
    """A number or a time: `text` in a CSV, and a `value` that can be calculated with in xlsx."""

    text: str
    value: float | datetime
    number_format: str

    def __str__(self) -> str:
        return self.text


Cell = str | int | float | Formatted | None

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def average_cell(text: str | None) -> Cell:
    return None if text is None else Formatted(text, float(text), "#.000")


def write_sheet(
    kind: str, headings: Sequence[str], rows: Iterable[Sequence[Cell]], *, title: str
) -> bytes:
    return write_csv(headings, rows) if kind == "csv" else write_xlsx(headings, rows, title=title)


def guard(text: str) -> str:
    """CSV has no types, so only a leading apostrophe stops a spreadsheet from running a name."""
    return f"'{text}" if _could_run(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _could_run(text) else text


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    for row in rows:
        writer.writerow([guard(cell) if isinstance(cell, str) else cell for cell in row])
    return text.getvalue().encode("utf-8-sig")  # Without the BOM, Excel garbles accents.


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[Cell]], *, title: str) -> bytes:
    from openpyxl import Workbook  # Slow to import.
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet(title)
    sheet.freeze_panes = "A2"
    for column, heading in enumerate(header, start=1):
        sheet.column_dimensions[get_column_letter(column)].width = max(20, len(heading) + 2)

    def typed(value: Cell) -> object:
        if isinstance(value, Formatted):
            cell = WriteOnlyCell(sheet, value.value)
            cell.number_format = value.number_format
            return cell
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # openpyxl would otherwise take =1+1 for a formula.
        cell.number_format = "@"
        return cell

    bold = [WriteOnlyCell(sheet, heading) for heading in header]
    for each in bold:
        each.font = Font(bold=True)
    sheet.append(bold)
    for row in rows:
        sheet.append([typed(cell) for cell in row])
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def _could_run(text: str) -> bool:
    return text.lstrip("'").startswith(_FORMULA_STARTS)
