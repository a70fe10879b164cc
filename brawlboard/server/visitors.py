"""Notes that another device has got through, which is the only proof that phones can."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

from brawlboard.server.network import is_own_address

SECONDS_BETWEEN_NOTES = 5


class VisitorWatch:
    """It sees every request, so it must nearly always do nothing."""

    def __init__(self) -> None:
        self._own: set[str] = set()
        self._next_note = 0.0

    def see(self, address: str) -> None:
        if address in self._own or time.monotonic() < self._next_note:
            return
        if is_own_address(address):
            self._own.add(address)
            return
        self._next_note = time.monotonic() + SECONDS_BETWEEN_NOTES
        with suppress(OSError):
            _note().touch()  # A file, so that every worker's page knows.


def last_visit() -> datetime | None:
    try:
        return datetime.fromtimestamp(_note().stat().st_mtime, UTC)
    except OSError:
        return None


def forget_visits() -> None:
    with suppress(OSError):
        _note().unlink()


def _note() -> Path:
    return Path(settings.DATA_DIR, "last-visit")
