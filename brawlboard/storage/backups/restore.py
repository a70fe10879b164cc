"""Puts a backup in the place of the live database, whole or not at all."""

import gc
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management.color import no_style
from django.db import (
    DEFAULT_DB_ALIAS,
    DatabaseError,
    DataError,
    connection,
    connections,
    transaction,
)
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from brawlboard.models import ServerValue
from brawlboard.storage.backups.folder import STAMP, Occasion, keep_backup
from brawlboard.storage.backups.transfer import copy_rows, models_after, opened
from brawlboard.storage.backups.write import is_live_database
from brawlboard.storage.database import maintenance_lock, prepare_database
from brawlboard.storage.integrity import is_damage, is_whole
from brawlboard.storage.schema import Migrations, applied_migrations, due_migrations
from brawlboard.storage.serving import nobody_serving
from brawlboard.storage.trouble import NOTED, clear_trouble


def restore_backup(file: Path) -> Path | None:
    """Replace everything with `file`. Returns where the replaced data is kept, if there was any."""
    if is_live_database(file):
        raise Refused(_("%(file)s is the live database. Name a backup.") % {"file": file})
    with tempfile.TemporaryDirectory() as folder:
        # SQLite gets a copy, since it may write to whatever it opens.
        copy = Path(shutil.copyfile(file, Path(folder) / "backup.sqlite3"))
        with opened(copy) as backup:
            applied = _check(backup, name=file)
            with nobody_serving(), maintenance_lock():
                replaced = _keep_current_data()
                if connection.vendor == "sqlite":
                    connection.ensure_connection()
                    backup.connection.backup(connection.connection)
                else:
                    _load_postgresql(backup, applied)
    clear_trouble(*NOTED)
    prepare_database()
    # A live file that was copied by hand still has one, and its later backups must be kept.
    ServerValue.objects.filter(name=ServerValue.IDENTITY).delete()
    note_restore(ServerValue.RESTORED_AT)
    return replaced


def check_backup(copy: Path, *, name: str) -> None:
    """Refuses what a restore would, while there is no need to stop serving."""
    with opened(copy) as backup:
        _check(backup, name=Path(name))


def note_restore(name: str) -> None:
    """So that the desk can warn of what the copy lacks."""
    now = timezone.now().isoformat()
    ServerValue.objects.update_or_create(name=name, defaults={"value": now})


def _check(backup: BaseDatabaseWrapper, *, name: Path) -> Migrations:
    try:
        # Django cannot close what it fails to open, and Windows will not delete an open file.
        with closing(sqlite3.connect(backup.settings_dict["NAME"])) as file:
            sound = is_whole(file)
        applied = applied_migrations(backup) if sound else set()
    except (DatabaseError, sqlite3.DatabaseError):
        sound, applied = False, set()
    if not sound or not any(app == "brawlboard" for app, _name in applied):
        raise Refused(_("%(file)s is damaged, or is not a Brawlboard backup.") % {"file": name})
    due_migrations(applied)  # Refuses a newer release's backup.
    return applied


def _keep_current_data() -> Path | None:
    try:
        return keep_backup(Occasion.BEFORE_RESTORE) if applied_migrations(connection) else None
    except (DatabaseError, sqlite3.DatabaseError) as error:
        if not is_damage(error):
            raise
    # It is too damaged to copy, which is likely why it is being restored.
    return set_damaged_file_aside()


def set_damaged_file_aside() -> Path:
    connection.close()
    gc.collect()  # Closes what Django failed to open, since Windows will not rename an open file.
    live = Path(connection.settings_dict["NAME"])
    return live.rename(settings.DATA_DIR / f"damaged-{timezone.now():{STAMP}}.sqlite3")


def _load_postgresql(backup: BaseDatabaseWrapper, applied: Migrations) -> None:
    live = connections[DEFAULT_DB_ALIAS]
    models = models_after(applied)
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(), live.cursor() as cursor:
        _drop_our_tables(live)
        _build_schema(live, applied)
        live.check_constraints()  # Rows that migrations made cannot be emptied while unchecked.
        live.ops.execute_sql_flush(live.ops.sql_flush(no_style(), tables))
        try:
            for model in models:
                copy_rows(model, backup, live)
        except DataError as error:
            raise Refused(
                _("PostgreSQL cannot hold a value in %(table)s: %(cause)s")
                % {"table": model._meta.db_table, "cause": error}
            ) from error
        for statement in live.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _build_schema(live: BaseDatabaseWrapper, applied: Migrations) -> None:
    """As the backup's release had it. Any later migrations run once its rows are in."""
    executor = MigrationExecutor(live)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [step for step in everything if (step[0].app_label, step[0].name) in applied]
    executor.migrate(sorted(applied), plan=plan)


def _drop_our_tables(live: BaseDatabaseWrapper) -> None:
    ours = [model._meta.db_table for model in models_after(applied_migrations(live))]
    with live.cursor() as cursor:
        for table in [*ours, "django_migrations"]:
            cursor.execute(f"DROP TABLE IF EXISTS {live.ops.quote_name(table)} CASCADE")
