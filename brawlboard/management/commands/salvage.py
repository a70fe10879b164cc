from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from brawlboard.core.commands import BrawlboardCommand
from brawlboard.storage.backups.salvage import salvage


class Command(BrawlboardCommand):
    help = "Save what can still be read of a damaged database, as a file that `restore` reads."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        self.stdout.write(str(salvage(file)))
        self.stdout.write(
            _("Wrote %(file)s. It holds private links: keep it safe.") % {"file": file}
        )
