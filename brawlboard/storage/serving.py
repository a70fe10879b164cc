"""A lock that any number of servers share, and that a restore needs to itself."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict
from brawlboard.storage.disk import make_private_folder

SERVING_LOCK_ID = int.from_bytes(b"serve")


@contextmanager
def serving() -> Iterator[None]:
    """A process that dies lets go of it."""
    with _lock(shared=True) as is_held:
        if not is_held:
            raise Conflict(_("A backup is being restored. Start again when that has finished."))
        yield


@contextmanager
def nobody_serving() -> Iterator[None]:
    """A server would go on acknowledging results that the restore then throws away."""
    with _lock(shared=False) as is_held:
        if not is_held:
            raise Conflict(
                _(
                    "Brawlboard is serving this data, or another restore is running, so nothing "
                    "was changed. Stop the server with Ctrl+C in its window, and restore again."
                )
            )
        yield


@contextmanager
def _lock(*, shared: bool) -> Iterator[bool]:
    if connection.vendor == "sqlite":
        make_private_folder(settings.DATA_DIR)
        # An empty database, since SQLite has shared locks on every system.
        with closing(sqlite3.connect(settings.DATA_DIR / "serving.lock", timeout=1)) as file:
            yield _lock_file(file, shared=shared)
        return
    function = "pg_try_advisory_lock_shared" if shared else "pg_try_advisory_lock"
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as own:
        with own.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [SERVING_LOCK_ID])
            [is_held] = cursor.fetchone()
        yield is_held


def _lock_file(file: sqlite3.Connection, *, shared: bool) -> bool:
    try:
        file.execute("PRAGMA journal_mode=OFF")  # So that it needs no room on the disk.
        file.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
        file.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
