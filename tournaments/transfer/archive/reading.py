"""Opens an event's file. Its tables may come in any order, and wait on disk until wanted."""

import io
import json
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import IO, Any

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from brawlboard.core.limits import MAX_ARCHIVE_ROW_LENGTH
from brawlboard.core.storable import mend_escapes
from tournaments.transfer.archive import layout
from tournaments.transfer.archive.layout import EVENT, FIGHTERS, FORMAT, TABLES


class DamagedFile(Refused):
    def __init__(self, place: str, cause: str) -> None:
        problem = _("The file cannot be restored, so nothing was saved. In %(place)s: %(cause)s")
        super().__init__(problem % {"place": place, "cause": cause})


def row_of(table: str, number: int) -> str:
    return _('"%(table)s", row %(number)d') % {"table": table, "number": number}


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """The rules trust what is stored, so what they make of a bad value can be any of these."""
    try:
        yield
    except DamagedFile:
        raise
    except Refused as refusal:
        raise DamagedFile(place, str(refusal)) from refusal
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        cause = _("It does not fit with the rest of the event (%s).") % repr(error)[:120]
        raise DamagedFile(place, cause) from error


CHUNK_LENGTH = 256 * 1024

_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_DECODER = json.JSONDecoder()


class Scanner:
    """Hands each row to `json` whole. ijson gives every key and value to Python by itself, and
    took 3.5 s to this class's 0.75 s on the rows of 50,000 matches."""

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


TABLE_NAMES = (FIGHTERS, *(table.name for table in TABLES))


@dataclass
class Archive:
    heading: dict[str, Any] = field(default_factory=dict)
    spools: dict[str, IO[str]] = field(default_factory=dict)

    @property
    def version(self) -> int:
        return int(self.heading["version"])

    def rows(self, table: str) -> Iterator[tuple[int, object]]:
        if spool := self.spools.get(table):
            spool.seek(0)
            yield from enumerate(map(_parse, spool), start=1)


@contextmanager
def open_archive(file: IO[bytes]) -> Iterator[Archive]:
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    text = io.TextIOWrapper(file, encoding=encoding)
    with ExitStack() as stack:
        stack.callback(text.detach)
        archive = _take_apart(Scanner(text), stack)
        _check_version(archive.heading)
        _check_parts(archive)
        yield archive


def _take_apart(scanner: Scanner, stack: ExitStack) -> Archive:
    archive = Archive()
    if scanner.peek() != "{":
        raise _not_ours()
    for key in scanner.names():
        if key in archive.heading:
            raise scanner.damaged(_('"%s" comes twice.') % key[:40])
        if key in TABLE_NAMES and scanner.peek() == "[":
            spool = stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8"))  # noqa: SIM115
            spool.writelines(source.replace("\n", " ") + "\n" for source in scanner.items())
            archive.heading[key], archive.spools[key] = None, spool
        else:
            archive.heading[key] = _parse(scanner.value()[1])
        if key in ("format", "version") and {"format", "version"} <= archive.heading.keys():
            _check_version(archive.heading)  # Now, since a newer file may go on in any way at all.
    if scanner.peek():
        raise scanner.damaged(_("There is more after the end of the event."))
    return archive


def _parse(source: str) -> Any:
    return json.loads(mend_escapes(source))


def _check_version(heading: dict[str, Any]) -> None:
    if heading.keys() == {"tournament"}:
        raise Refused(_("This is Challonge's file. Use “Import from Challonge” or “event import”."))
    if heading.get("format") != FORMAT:
        raise _not_ours()
    version = heading.get("version")
    if type(version) is not int or version < 1:
        raise DamagedFile('"version"', _("It must be a whole number, from 1 up."))
    if version > layout.VERSION:
        problem = _(
            "This file is version %(theirs)d, from a newer release of Brawlboard, and this one "
            "reads up to version %(ours)d. Upgrade Brawlboard to restore it. Nothing was changed."
        )
        raise Refused(problem % {"theirs": version, "ours": layout.VERSION})


def _check_parts(archive: Archive) -> None:
    for key in archive.heading.keys() - {"format", "version", EVENT.name, *TABLE_NAMES}:
        raise DamagedFile(f'"{key[:40]}"', _("An event has no such part."))
    later = {table.name for table in TABLES if table.predates(table.name, archive.version)}
    for name in TABLE_NAMES:
        if name not in archive.spools and name not in later:
            raise DamagedFile(f'"{name}"', _("This list is missing."))


def _not_ours() -> Refused:
    return Refused(_("This is not a whole event, as written by “event export” or the desk."))
