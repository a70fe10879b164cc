"""Files that are small on disk and large when opened."""

import io
import zipfile

import openpyxl
from PIL import Image

SHEET, STRINGS, STYLES = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/styles.xml"


def workbook(part, before, pieces):
    """A roster of Ada alone, with `pieces` put into one of its parts ahead of the tag `before`."""
    book, plain, padded = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in (["name", "fighter"], ["Ada", "Avis"]):
        book.active.append(row)
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(padded, "w", zipfile.ZIP_DEFLATED) as new:
        parts = {STRINGS: b"<sst></sst>"} | {name: old.read(name) for name in old.namelist()}
        for name, content in parts.items():
            start, tag, end = content.partition(before.encode())
            with new.open(name, "w") as file:
                file.write(start)
                file.write("".join(pieces).encode() if name == part else b"")
                file.write(tag + end)
    return padded.getvalue()


def with_blank_rows(count, then=""):
    rows = (f'<row r="{n}"><c r="A{n}" s="0"/></row>' for n in range(3, count + 3))
    return workbook(SHEET, "</sheetData>", [*rows, then])


def with_rows(count):
    return workbook(SHEET, "</sheetData>", ["<row><c><v>7</v></c></row>" * count])


def with_strings(count):
    return workbook(STRINGS, "</sst>", ["<si><t>a</t></si>" * count])


def with_styles(count):
    return workbook(STYLES, "</cellXfs>", ["<xf/>" * count])


def with_cells_in_one_row(count):
    return workbook(SHEET, "</sheetData>", ["<row>", "<c/>" * count, "</row>"])


def image(side, mode="1", format="PNG"):
    saved = io.BytesIO()
    Image.new(mode, (side, side)).save(saved, format)
    return saved.getvalue()
