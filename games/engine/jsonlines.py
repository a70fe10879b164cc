"""Reads files of positions and records as people save them, one line at a time."""

import codecs
import gzip
import io
import json
import math
import zlib
from collections.abc import Iterator
from typing import IO, Any, NoReturn

from brawlboard.core.i18n import gettext as _
from games.engine.errors import Unreadable
from games.engine.limits import MAX_LINE_LENGTH

_GZIP_MAGIC = b"\x1f\x8b"


def read_lines(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number from 1. The stream may be gzipped.

    Of an overlong line, only enough is kept for `parse_line` to refuse it.
    """
    number = 0
    try:
        text = _as_text(stream)
        while line := text.readline(MAX_LINE_LENGTH + 1):
            number += 1
            rest = line
            while len(rest) > MAX_LINE_LENGTH and not rest.endswith("\n"):
                rest = text.readline(MAX_LINE_LENGTH + 1)
            if line.strip("\ufeff \t\n") or rest is not line:
                yield number, line
    except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError):
        message = _("The file is damaged or cut short after line %(number)d.")
        raise Unreadable(message % {"number": number}) from None


def _as_text(stream: io.BufferedReader) -> IO[str]:
    data = gzip.GzipFile(fileobj=stream) if stream.peek(2).startswith(_GZIP_MAGIC) else stream
    if data.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return io.TextIOWrapper(data, encoding="utf-16")
    return io.TextIOWrapper(data, encoding="utf-8", errors="surrogateescape")


def parse_line(line: str) -> Any:
    """The JSON value on a line. Raises Unreadable."""
    if len(line) > MAX_LINE_LENGTH:
        message = _("A line may have at most %(most)d characters.")
        raise Unreadable(message % {"most": MAX_LINE_LENGTH})
    try:
        line.encode()
    except UnicodeEncodeError:
        line = line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    try:
        return json.loads(line.lstrip("\ufeff"), parse_float=_finite, parse_constant=_not_json)
    except json.JSONDecodeError as error:
        message = _("The line stops being JSON at character %(place)d.")
        raise Unreadable(message % {"place": error.pos + 1}) from None
    except (ValueError, RecursionError):
        raise Unreadable(_("The line has an impossible number, or is nested too deeply.")) from None


def _finite(text: str) -> float:
    return float(text) if math.isfinite(float(text)) else _not_json(text)


def _not_json(text: str) -> NoReturn:
    raise ValueError(text)
