"""Reads cells from text split by commas, semicolons or tabs."""

import codecs
import csv
import io
import re
from collections.abc import Iterator

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.limits import MAX_FILE_COLUMNS

DELIMITERS = ",;\t"

NumberedCells = tuple[int, list[str]]

_END = "\ufffe"  # No text holds this character.
_LINE_END = re.compile("[\r\n]")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19]")


def decode(data: bytes, encoding: str = "") -> str:
    """Statistical guessing misreads short files, so this tries a BOM, UTF-8, then Windows-1252."""
    encoding = encoding or _likely_encoding(data)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise Refused(_('There is no encoding "%s".') % encoding[:40]) from None
    except UnicodeDecodeError as error:
        problem = _(
            "Row %(row)d cannot be decoded as %(encoding)s text, so nothing was saved. "
            "Save the file with the UTF-8 encoding, or as xlsx."
        )
        row = data.count(b"\n", 0, error.start) + 1
        raise Refused(problem % {"row": row, "encoding": encoding.upper()}) from None
    if _NOT_TEXT.search(text):
        raise Refused(
            _("The file is not text in an encoding that can be read. Save it as UTF-8 CSV or xlsx.")
        )
    return text.replace("\ufeff", "").rstrip("\x1a")


def without_blank_ending(text: str) -> str:
    """A spreadsheet whose columns were formatted to the bottom ends in a million blank rows."""
    line_end = _LINE_END.search(text, len(text.rstrip(f"{DELIMITERS} \r\n")))
    return text[: line_end.start()] if line_end else text


def split_cells(text: str, delimiter: str) -> Iterator[NumberedCells]:
    # A quote that is never closed would swallow the rest in silence, but it swallows this too.
    source = io.StringIO(f"{text}\n{_END}", newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and _END in cells[-1]:
                break
            yield number, cells[:MAX_FILE_COLUMNS]
            number += 1
    except csv.Error:
        pass
    problem = _("Row %d has a quotation mark that is never closed, or a cell that is far too long.")
    raise Refused(problem % number)


def _likely_encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    start = data[:200]
    if start.count(0) > len(start) // 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    readable = data.decode("utf-8", errors="ignore")
    invalid = len(data) - len(readable.encode())
    valid = len(readable) - len(readable.encode("ascii", errors="ignore"))
    # UTF-8 with a few bad bytes must be refused, not turned into nonsense.
    return "utf-8" if valid >= invalid or data.startswith(codecs.BOM_UTF8) else "windows-1252"
