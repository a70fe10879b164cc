from typing import Any

from django.core.management.commands.migrate import Command as DjangoMigrate
from django.db import connection

from brawlboard.core.commands import BrawlboardCommand
from brawlboard.storage.backups.folder import Occasion, keep_backup
from brawlboard.storage.database import maintenance_lock
from brawlboard.storage.schema import applied_migrations, due_migrations


class Command(BrawlboardCommand, DjangoMigrate):
    """Django's own, with the lock and the backup that `serve` takes when it migrates."""

    def handle(self, *args: Any, **options: Any) -> None:
        with maintenance_lock():
            applied = applied_migrations(connection)
            # Naming an app may also take it backwards.
            may_change = due_migrations(applied) or options["app_label"]
            if applied and may_change and not (options["plan"] or options["check_unapplied"]):
                keep_backup(Occasion.BEFORE_UPGRADE)
            super().handle(*args, **options)
