"""Reads cells from text split by commas, semicolons or tabs."""

import csv
import io
import json
import re
from collections.abc import Iterator

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.limits import MAX_FILE_COLUMNS

DELIMITERS = ",;\t"
ENCODINGS = ["utf_8", "utf_16", "cp1252", "mac_roman"]

NumberedCells = tuple[int, list[str]]

_END = "\ufffe"  # No text holds this character.
_LINE_END = re.compile("[\r\n]")
_LINE_BREAK = re.compile("\r\n?|\n")
_UTF_16 = re.compile(rb"([ -~\t\r\n]\x00){3}")  # Three plain letters, of two bytes each.
_JSON_START = re.compile(r'\s*(\[\s*)*(\{\s*["}]|\[\s*")')
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19]")


def decode(data: bytes, encoding: str = "") -> str:
    """Without an `encoding`, it is whichever of those that spreadsheets write fits best."""
    try:
        text = data.decode(encoding or encoding_of(data))
    except LookupError:
        raise Refused(_('There is no encoding "%s".') % encoding[:40]) from None
    except UnicodeDecodeError as error:
        problem = _(
            "Row %(row)d cannot be decoded as %(encoding)s text, so nothing was saved. "
            "Save the file with the UTF-8 encoding, or as xlsx."
        )
        row = data.count(b"\n", 0, error.start) + 1
        raise Refused(problem % {"row": row, "encoding": (encoding or "UTF-8").upper()}) from None
    if found := _NOT_TEXT.search(text):
        problem = _(
            "Row %(row)d holds %(character)s, which is not text, so nothing was saved. "
            "Type that row again, or save the file as UTF-8 CSV or xlsx."
        )
        code = ord(found[0])
        character = _("the control character U+%04X") % code if code else _("a NUL character")
        row = len(_LINE_BREAK.findall(text, 0, found.start())) + 1
        raise Refused(problem % {"row": row, "character": character})
    return _TERMINAL_COLOUR.sub("", text).replace("\ufeff", "").rstrip("\x1a")


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes  # Slow to import, and most commands read no file.

    # Release 1.0.0 read UTF-16 with no mark. Offered that, the library takes short UTF-8 for it.
    if not data.startswith((b"\xff\xfe", b"\xfe\xff")) and (wide := _UTF_16.search(data)):
        return "utf_16_be" if wide.start() % 2 else "utf_16_le"
    best = from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()
    return best.encoding if best else "utf_8"


def is_json(text: str) -> bool:
    """Whole or cut short. A title such as `[2027] Sign-ups` is not."""
    if _JSON_START.match(text):
        return True
    try:
        return text.lstrip().startswith("[") and isinstance(json.loads(text), list)
    except (ValueError, RecursionError):
        return False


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
