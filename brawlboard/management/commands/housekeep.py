from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.utils.translation import gettext as _

from brawlboard.core.commands import BrawlboardCommand
from brawlboard.core.throttle import forget_old_windows
from brawlboard.storage.backups.folder import keep_automatic_backup
from brawlboard.storage.database import prepare_database


class Command(BrawlboardCommand):
    help = "Take a rotating backup and clear out expired rows. `serve` runs this by itself."

    def handle(self, **options: Any) -> None:
        prepare_database()
        self.stdout.write(_("Wrote %(file)s.") % {"file": keep_automatic_backup()})
        SessionStore.clear_expired()
        forget_old_windows()
