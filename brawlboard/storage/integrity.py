"""Finds out whether a SQLite database is whole."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath
from urllib.parse import quote

from django.db import connection


class DamagedDatabase(sqlite3.DatabaseError):
    """Damage that a check found, which is then treated as damage that a query meets."""

    sqlite_errorname = "SQLITE_CORRUPT"


def is_damage(error: BaseException) -> bool:
    code: str = getattr(error.__cause__ or error, "sqlite_errorname", "")
    return code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_whole(database: sqlite3.Connection) -> bool:
    try:
        return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def live_file() -> Path | None:
    """None on PostgreSQL, which looks after its own files."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def is_live_file_lost() -> bool:
    file = live_file()
    try:
        return file is not None and file.stat().st_size == 0
    except OSError:
        return True


def is_live_file_damaged() -> bool:
    file = live_file()
    if file is None or is_live_file_lost():
        return False
    with closing(sqlite3.connect(file, timeout=60)) as database:
        return not is_whole(database)


def reading(backup: Path) -> closing[sqlite3.Connection]:
    """Opens a file that nothing writes to, and leaves it as it is."""
    return closing(sqlite3.connect(f"{uri_of(backup.resolve())}?immutable=1", uri=True))


def uri_of(file: PurePath) -> str:
    """`as_uri` would give a Windows network drive a host, which SQLite refuses."""
    path = quote(os.fsencode(file.as_posix()), safe="/:")
    return f"file://{path}" if path.startswith("/") else f"file:///{path}"
