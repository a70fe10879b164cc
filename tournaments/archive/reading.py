"""Opens an event's file. Its tables may come in any order, and wait on disk until wanted."""

import io
import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import IO, Any

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from brawlboard.core.storable import mend_escapes
from tournaments.archive import layout
from tournaments.archive.layout import EVENT, FIGHTERS, FORMAT, TABLES
from tournaments.archive.problems import DamagedFile
from tournaments.archive.scanner import Scanner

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
