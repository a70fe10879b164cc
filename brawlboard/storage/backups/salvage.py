"""Makes a backup out of a damaged SQLite database, from every row that can still be read."""

import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from brawlboard.models import ServerValue
from brawlboard.storage.backups.folder import latest_whole_backup
from brawlboard.storage.backups.transfer import LEFT_OUT, opened
from brawlboard.storage.backups.write import check_fit_to_replace
from brawlboard.storage.disk import replacing
from brawlboard.storage.integrity import is_damage, is_live_file_lost, live_file, reading
from brawlboard.storage.schema import applied_migrations, due_migrations

ROWS_AT_A_TIME = 500

Row = tuple[Any, ...]


@dataclass
class Salvaged:
    read: int = 0
    from_backup: int = 0
    lost: Counter[str] = field(default_factory=Counter)
    """By table. At most so many, since a row that cannot be read may have been deleted."""

    def __str__(self) -> str:
        told = _("Rows read: %(read)d. Taken from the latest backup: %(from_backup)d.") % vars(self)
        if not +self.lost:
            return _("%s None was lost.") % told
        tables = ", ".join(f"{table} ({count})" for table, count in sorted((+self.lost).items()))
        return _("%(told)s Lost, at most: %(tables)s.") % {"told": told, "tables": tables}


def salvage(file: Path) -> Salvaged:
    """Write `file`, which `restore` reads. It is safe while serving."""
    live = live_file()
    if live is None:
        raise Refused(_("Only a SQLite database can be salvaged. On PostgreSQL, use “backup”."))
    if is_live_file_lost():
        raise _nothing_to_read()
    check_fit_to_replace(file)
    with replacing(file) as draft:
        with tempfile.TemporaryDirectory() as folder:
            salvaged = _copy_what_reads(live, Path(folder) / "damaged.sqlite3", draft)
        with opened(draft) as database:
            if not due_migrations(applied_migrations(database)):  # Or today's models do not fit.
                with transaction.atomic(using=database.alias):
                    salvaged.lost += import_string(settings.SALVAGE_MENDER)(database.alias)
    return salvaged


def _nothing_to_read() -> Refused:
    return Refused(_("Nothing in the database can be read, so a backup must be restored."))


def _copy_what_reads(live: Path, scratch: Path, draft: Path) -> Salvaged:
    with ExitStack() as stack:
        source, damaged, target = (
            stack.enter_context(closing(sqlite3.connect(each, timeout=60)))
            for each in (live, scratch, draft)
        )
        try:
            for each in (source, damaged):
                each.execute("PRAGMA writable_schema=ON")  # Opens a file that is cut short.
            source.backup(damaged)  # Page by page, so that no writer waits for the slow part.
            schema = damaged.execute(
                "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'"
            ).fetchall()
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                raise _nothing_to_read() from None
            raise
        backup = _own_backup(damaged)
        spare = stack.enter_context(reading(backup)) if backup else None
        salvaged = Salvaged()
        for _kind, _name, statement in sorted(schema, key=lambda each: each[0] != "table"):
            target.execute(statement)
        for kind, name, _statement in schema:
            if kind == "table" and name not in LEFT_OUT:
                _copy_table(name, damaged, spare, target, salvaged)
        if salvaged.lost["django_migrations"]:  # Nothing could tell which release it is from.
            raise _nothing_to_read()
        _drop_orphans(target, salvaged)
        target.commit()
    return salvaged


def _own_backup(damaged: sqlite3.Connection) -> Path | None:
    """Another database's rows would have the same numbers, and belong to other people."""
    query = f"SELECT value FROM {ServerValue._meta.db_table} WHERE name = ?"
    for (identity,) in _read(damaged, query, ServerValue.IDENTITY) or []:
        if backup := latest_whole_backup(database=int(identity)):
            return backup.file
    return None


def _copy_table(
    table: str,
    damaged: sqlite3.Connection,
    spare: sqlite3.Connection | None,
    target: sqlite3.Connection,
    salvaged: Salvaged,
) -> None:
    columns = [name for (name,) in target.execute("SELECT name FROM pragma_table_info(?)", [table])]
    named = ", ".join(f'"{table}"."{column}"' for column in columns)
    select = f'SELECT {named} FROM "{table}" NOT INDEXED WHERE rowid BETWEEN ? AND ?'
    insert = f'INSERT OR IGNORE INTO "{table}" VALUES ({", ".join("?" * len(columns))})'
    last = _last_row(damaged, table) or (spare and _last_row(spare, table)) or 0
    for number, rows in _readable(damaged, select, last):
        if rows is None:
            rows = (spare and _read(spare, select, number, number)) or []
            found = target.executemany(insert, rows).rowcount
            salvaged.from_backup += found
            salvaged.lost[table] += 1 - found
        else:
            found = target.executemany(insert, rows).rowcount
            salvaged.read += found
            salvaged.lost[table] += len(rows) - found


def _readable(
    damaged: sqlite3.Connection, select: str, last: int
) -> Iterator[tuple[int, list[Row] | None]]:
    """Runs of rows by their first number, and None for each single row that cannot be read."""
    for first in range(1, last + 1, ROWS_AT_A_TIME):
        run = range(first, min(first + ROWS_AT_A_TIME, last + 1))
        if (rows := _read(damaged, select, first, run[-1])) is not None:
            yield first, rows
        else:
            yield from ((number, _read(damaged, select, number, number)) for number in run)


def _last_row(database: sqlite3.Connection, table: str) -> int:
    """The counter comes first, since it lies apart from the table's own pages."""
    counted = _read(database, "SELECT seq FROM sqlite_sequence WHERE name = ?", table)
    [(last,)] = counted or _read(database, f'SELECT max(rowid) FROM "{table}"') or [(0,)]
    return int(last or 0)


def _read(database: sqlite3.Connection, query: str, *values: object) -> list[Row] | None:
    with suppress(sqlite3.DatabaseError):
        return database.execute(query, values).fetchall()
    return None


def _drop_orphans(target: sqlite3.Connection, salvaged: Salvaged) -> None:
    """A row that points at a lost one lets go of it where it may, and otherwise goes too."""
    link = 'SELECT "from" FROM pragma_foreign_key_list(?) WHERE id = ?'
    while orphans := target.execute("PRAGMA foreign_key_check").fetchall():
        for table, row, _parent, key in orphans:
            [column] = target.execute(link, [table, key]).fetchone()
            try:
                target.execute(f'UPDATE "{table}" SET "{column}" = NULL WHERE rowid = ?', [row])
            except sqlite3.IntegrityError:
                target.execute(f'DELETE FROM "{table}" WHERE rowid = ?', [row])
                salvaged.lost[table] += 1
