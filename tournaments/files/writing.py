"""Writes spreadsheets in which users' text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence

Cell = str | int | float | None

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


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
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet(title)
    sheet.freeze_panes = "A2"
    for column, heading in enumerate(header, start=1):
        sheet.column_dimensions[get_column_letter(column)].width = max(16, len(heading) + 2)

    def as_text(value: str) -> object:
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # openpyxl would otherwise take =1+1 for a formula.
        cell.number_format = "@"
        return cell

    sheet.append(header)
    for row in rows:
        sheet.append([as_text(cell) if isinstance(cell, str) else cell for cell in row])
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def _could_run(text: str) -> bool:
    return text.lstrip("'").startswith(_FORMULA_STARTS)
