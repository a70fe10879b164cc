from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.utils.translation import gettext as _

from brawlboard.core.commands import BrawlboardCommand, explain
from brawlboard.core.throttle import forget_old_windows
from brawlboard.storage.backups.folder import keep_automatic_backup
from brawlboard.storage.backups.second import copy_to_second_folder
from brawlboard.storage.database import prepare_database
from brawlboard.storage.trouble import Trouble, clear_trouble, note_trouble


class Command(BrawlboardCommand):
    help = "Take a rotating backup and clear out expired rows. `serve` runs this by itself."

    def handle(self, **options: Any) -> None:
        try:
            prepare_database()
            file = keep_automatic_backup()
        except Exception as error:
            note_trouble(Trouble.BACKUP_FAILED, explain(error) or str(error))
            raise
        clear_trouble(Trouble.BACKUP_FAILED, Trouble.DAMAGED)  # Only a whole database backs up.
        self.stdout.write(_("Wrote %(file)s.") % {"file": file})
        if problem := copy_to_second_folder(file):
            self.stderr.write(problem)
        SessionStore.clear_expired()
        forget_old_windows()
