"""Walks through a JSON document a value at a time, so that its size does not matter."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from django.utils.translation import gettext as _

from brawlboard.core.limits import MAX_ARCHIVE_ROW_LENGTH
from tournaments.archive.problems import DamagedFile

CHUNK_LENGTH = 256 * 1024

_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_DECODER = json.JSONDecoder()


class Scanner:
    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self._text = ""
        self._at = 0
        self._lines_dropped = 0

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def names(self) -> Iterator[str]:
        """Of the object that comes next. The caller reads the value after each."""
        for _member in self._members("{", "}"):
            if self.peek() != '"':
                raise self._expected(_("a name in quotation marks"))
            key, _source = self.value()
            self._take(":")
            yield key

    def items(self) -> Iterator[str]:
        """The source of each value in the list that comes next."""
        for _member in self._members("[", "]"):
            yield self.value()[1]

    def value(self) -> tuple[Any, str]:
        """The next value, and its source."""
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if self._read_more():  # It may only be that the rest has not been read yet.
                    continue
                cause = _("It is not JSON, or is cut short (%s).") % error.msg
                raise self.damaged(cause, error.pos) from None
            except (RecursionError, ValueError):
                raise self.damaged(_("A value is far too deep or too long.")) from None
            if end < len(self._text) or not self._read_more():
                start, self._at = self._at, end
                return value, self._text[start:end]

    def damaged(self, cause: str, position: int | None = None) -> DamagedFile:
        before = self._text.count("\n", 0, self._at if position is None else position)
        return DamagedFile(_("line %d") % (self._lines_dropped + before + 1), cause)

    def _members(self, opener: str, closer: str) -> Iterator[None]:
        self._take(opener)
        if self.peek() != closer:
            yield
            while self.peek() == ",":
                self._at += 1
                yield
        self._take(closer)

    def _take(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._expected(mark)
        self._at += 1

    def _expected(self, wanted: str) -> DamagedFile:
        if not self.peek():
            return self.damaged(_("The file is cut short."))
        details = {"wanted": wanted, "found": repr(self._text[self._at : self._at + 20])}
        return self.damaged(_("There should be %(wanted)s before %(found)s.") % details)

    def _read_more(self) -> bool:
        unread = len(self._text) - self._at
        if unread > MAX_ARCHIVE_ROW_LENGTH:
            return False
        try:
            more = self._stream.read(max(CHUNK_LENGTH, unread))
        except UnicodeError as error:
            place = _("line %d or later") % (self._lines_dropped + self._text.count("\n") + 1)
            raise DamagedFile(place, _("It is not UTF-8 text.")) from error
        if more:
            self._lines_dropped += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
