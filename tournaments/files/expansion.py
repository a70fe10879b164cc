"""Sizes up a workbook before it is parsed. Counting its tags is far quicker than parsing them."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from brawlboard.core import limits
from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from tournaments.files.rows import too_many_rows

CHUNK_BYTES = 256 * 1024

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
