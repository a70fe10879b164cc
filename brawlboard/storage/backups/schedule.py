"""Takes the automatic backups while the server runs."""

import subprocess
import sys
import threading
import time
from datetime import timedelta

INTERVAL = timedelta(minutes=5)
FIRST_AFTER = timedelta(seconds=20)  # Lets the server start on an otherwise idle machine.


def start_automatic_backups() -> None:
    threading.Thread(target=_back_up_for_ever, name="backups", daemon=True).start()


def _back_up_for_ever() -> None:
    time.sleep(FIRST_AFTER.total_seconds())
    while True:
        # Its own process takes no time from requests, and reports its own failure on stderr.
        command = [sys.executable, "-m", "brawlboard", "housekeep"]
        subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False)
        time.sleep(INTERVAL.total_seconds())
