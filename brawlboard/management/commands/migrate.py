from typing import Any

from django.core.management.base import CommandParser
from django.core.management.commands.migrate import Command as DjangoMigrate
from django.db import connection

from brawlboard.core.commands import BrawlboardCommand
from brawlboard.storage.backups.folder import Occasion, keep_backup
from brawlboard.storage.database import maintenance_lock, refuse_if_lost
from brawlboard.storage.schema import applied_migrations, due_migrations


class Command(BrawlboardCommand, DjangoMigrate):
    """Django's own, with the lock and the backup that `serve` takes when it migrates."""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--start-afresh", action="store_true", help="make a new database if it was lost"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with maintenance_lock():
            applied = applied_migrations(connection)
            if not applied and not options["start_afresh"]:
                refuse_if_lost()
            # Naming an app may also take it backwards.
            may_change = due_migrations(applied) or options["app_label"]
            if applied and may_change and not (options["plan"] or options["check_unapplied"]):
                keep_backup(Occasion.BEFORE_UPGRADE)
            super().handle(*args, **options)
