"""Brings the database up to date before a command or the server uses it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from brawlboard.storage.disk import make_private_folder
from brawlboard.storage.schema import applied_migrations, due_migrations

MAINTENANCE_LOCK_ID = int.from_bytes(b"brawl")


class LostDatabase(Refused):
    def __init__(self, what_happened: str, backup: Path) -> None:
        self.what_happened = what_happened
        ways = _(
            "Nothing was changed. To restore that backup, or else to start afresh, run one of:\n"
            '  brawlboard restore "%(file)s"\n'
            "  brawlboard serve --start-afresh"
        )
        super().__init__(f"{what_happened}\n{ways % {'file': backup}}")


def refuse_if_lost() -> None:
    """Call on finding the database empty. With backups beside it, it was not always so."""
    from brawlboard.storage.backups.folder import latest_whole_backup

    if backup := latest_whole_backup():
        problem = _(
            "The database is missing or empty, but there are backups. "
            "The latest is %(name)s, taken %(when)s."
        )
        raise LostDatabase(problem % {"name": backup.file.name, "when": backup.when}, backup.file)


def prepare_database(*, afresh: bool = False) -> None:
    """Migrate and load the catalogue where needed. With nothing due, it costs three reads.

    `afresh` allows a new database in the place of one that was lost. It never empties one.
    """
    if connection.vendor == "sqlite":
        make_private_folder(settings.DATA_DIR)
    if due_migrations(applied_migrations(connection)):
        with maintenance_lock():
            _migrate(afresh=afresh)
    import_string(settings.CATALOGUE_LOADER)()


@contextmanager
def maintenance_lock() -> Iterator[None]:
    """Lets one process at a time migrate or restore. A process that dies lets go of it."""
    if connection.vendor == "sqlite":
        from filelock import FileLock

        make_private_folder(settings.DATA_DIR)
        with FileLock(settings.DATA_DIR / "maintenance.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MAINTENANCE_LOCK_ID])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MAINTENANCE_LOCK_ID])


def _migrate(*, afresh: bool) -> None:
    from django.core.management.commands.migrate import Command as DjangoMigrate

    from brawlboard.storage.backups.folder import Occasion, keep_backup

    # Look again, since another process may have migrated while we waited for the lock.
    applied = applied_migrations(connection)
    if not due_migrations(applied):
        return
    if applied:
        keep_backup(Occasion.BEFORE_UPGRADE)
    elif not afresh:
        refuse_if_lost()
    with _all_or_nothing():
        call_command(DjangoMigrate(), verbosity=0, skip_checks=True)


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    """Makes the migrations one transaction on SQLite.

    Django commits some migrations before it records them, and a crash or a full disk between
    the two would leave a database that can never be migrated again.
    """
    if connection.vendor != "sqlite":
        yield
        return
    # SQLite ignores this switch inside a transaction, so it has to come first.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield
