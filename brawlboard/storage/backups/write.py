"""Takes a backup of the live database as it stood at one instant."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from brawlboard.storage.backups.label import NO_LABEL, Label, write_label
from brawlboard.storage.backups.transfer import LEFT_OUT, copy_rows, models_after, opened
from brawlboard.storage.disk import replacing
from brawlboard.storage.integrity import DamagedDatabase, is_whole, live_file
from brawlboard.storage.schema import applied_migrations
from brawlboard.storage.snapshots import snapshot


def write_backup(file: Path, label: Label = NO_LABEL) -> None:
    """Write `file` whole and synced, or leave what was there. It is safe while serving."""
    check_fit_to_replace(file)
    with replacing(file) as draft:
        if connection.vendor == "sqlite":
            _copy_sqlite(draft)
        else:
            _copy_postgresql(draft)
        with closing(sqlite3.connect(draft)) as copy:
            write_label(copy, label)


def check_fit_to_replace(file: Path) -> None:
    if file.is_dir():
        raise Refused(_("%(file)s is a folder. Name a file.") % {"file": file})
    if file.exists() and not file.is_file():
        raise Refused(_("%(file)s is not an ordinary file. Name another.") % {"file": file})
    if is_live_database(file):
        raise Refused(_("%(file)s is the live database. Name another file.") % {"file": file})


def is_live_database(file: Path) -> bool:
    live = live_file()
    return live is not None and file.exists() and live.exists() and file.samefile(live)


def _copy_sqlite(draft: Path) -> None:
    tables = connection.introspection.table_names()
    with closing(sqlite3.connect(draft)) as copy:
        connection.connection.backup(copy)
        if not is_whole(copy):  # Or a backup that cannot be restored would push out one that can.
            raise DamagedDatabase
        copy.execute("PRAGMA secure_delete=ON")
        for table in LEFT_OUT.intersection(tables):
            copy.execute(f"DELETE FROM {table}")
        copy.commit()
        copy.execute("VACUUM")  # Free pages may still hold rows that were deleted long ago.


def _copy_postgresql(draft: Path) -> None:
    live = connections[DEFAULT_DB_ALIAS]
    with snapshot(), opened(draft) as copy:
        tables = models_after(applied_migrations(live))
        tables.append(MigrationRecorder(live).migration_qs.model)
        with copy.schema_editor() as editor:  # It checks every foreign key as it ends.
            for model in tables:
                if not model._meta.auto_created:
                    editor.create_model(model)
            for model in tables:
                if model._meta.db_table not in LEFT_OUT:
                    copy_rows(model, live, copy)
