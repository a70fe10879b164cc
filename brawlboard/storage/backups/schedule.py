"""Takes the automatic backups while the server runs."""

import subprocess
import sys
import threading
import time
from datetime import timedelta

from django.utils.translation import gettext as _

from brawlboard.storage.trouble import Trouble, note_trouble, troubles

INTERVAL = timedelta(minutes=5)
FIRST_AFTER = timedelta(seconds=20)  # Lets the server start on an otherwise idle machine.


def start_automatic_backups() -> None:
    threading.Thread(target=_back_up_for_ever, name="backups", daemon=True).start()


def _back_up_for_ever() -> None:
    time.sleep(FIRST_AFTER.total_seconds())
    while True:
        # Its own process takes no time from requests, and reports its own failure on stderr.
        command = [sys.executable, "-m", "brawlboard", "housekeep"]
        try:
            ended = subprocess.call(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        except OSError as error:
            note_trouble(Trouble.BACKUP_FAILED, str(error))
        else:
            if ended and Trouble.BACKUP_FAILED not in troubles():  # It died before it could say.
                note_trouble(Trouble.BACKUP_FAILED, _("The server’s window may say why."))
        time.sleep(INTERVAL.total_seconds())
