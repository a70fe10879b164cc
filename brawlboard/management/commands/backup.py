from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from brawlboard.core.commands import BrawlboardCommand
from brawlboard.storage.backups.write import write_backup
from brawlboard.storage.database import prepare_database


class Command(BrawlboardCommand):
    help = "Write everything to one file, which `restore` reads. It is safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        prepare_database()
        write_backup(file)
        self.stdout.write(
            _("Wrote %(file)s. It holds private links: keep it safe.") % {"file": file}
        )
