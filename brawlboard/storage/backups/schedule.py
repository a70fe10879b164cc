"""Takes the automatic backups while the server runs."""

import logging
import subprocess
import sys
import threading
import time
from datetime import timedelta

from django.utils.translation import gettext as _

from brawlboard.storage.trouble import Trouble, note_trouble, troubles

INTERVAL = timedelta(minutes=5)
FIRST_AFTER = timedelta(seconds=20)  # Lets the server start on an otherwise idle machine.

no_backup_running = threading.Lock()  # A restore holds it.


def start_automatic_backups() -> None:
    threading.Thread(target=_back_up_for_ever, name="backups", daemon=True).start()


def _back_up_for_ever() -> None:
    time.sleep(FIRST_AFTER.total_seconds())
    while True:
        with no_backup_running:
            _back_up()
        time.sleep(INTERVAL.total_seconds())


def _back_up() -> None:
    """In its own process, which takes no time from requests and never waits on the terminal."""
    command = [sys.executable, "-m", "brawlboard", "housekeep"]
    try:
        ended = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        note_trouble(Trouble.BACKUP_FAILED, str(error))
        return
    if ended.stderr:
        logging.getLogger(__name__).warning(ended.stderr.decode(errors="replace").strip())
    if ended.returncode and Trouble.BACKUP_FAILED not in troubles():  # It died before it could say.
        note_trouble(Trouble.BACKUP_FAILED, _("The server’s window may say why."))
