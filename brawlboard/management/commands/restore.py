from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from brawlboard.core.commands import BrawlboardCommand
from brawlboard.storage.backups.restore import restore_backup


class Command(BrawlboardCommand):
    help = "Replace everything with a backup, keeping a copy of what was there. Stop `serve` first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        replaced = restore_backup(file)
        self.stdout.write(_("Restored %(file)s.") % {"file": file})
        if replaced:
            self.stdout.write(_("What was there before is in %(file)s.") % {"file": replaced})
