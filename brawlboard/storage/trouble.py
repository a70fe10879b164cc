"""What is wrong with storage now, for the desk and for /healthz.

A failure is noted as a file in the data folder. Every process sees it, it needs no database, and
an empty one can be made on a full disk.
"""

from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from django.conf import settings

from brawlboard.core.limits import MEGABYTE
from brawlboard.storage.disk import free_bytes_at
from brawlboard.storage.integrity import is_live_file_lost, live_file

FULL_BELOW = MEGABYTE
NEARLY_FULL_BELOW = 200 * MEGABYTE


class Trouble(StrEnum):
    """The worst comes first."""

    LOST = "database-lost"
    DAMAGED = "database-damaged"
    DISK_FULL = "disk-full"
    SAVE_FAILED = "save-failed"
    BACKUP_FAILED = "backup-failed"
    COPY_FAILED = "copy-failed"
    DISK_NEARLY_FULL = "disk-nearly-full"


# With any of these, a result that is sent now cannot be trusted to last.
GRAVE = {Trouble.LOST, Trouble.DAMAGED, Trouble.DISK_FULL}
NOTED = (Trouble.DAMAGED, Trouble.SAVE_FAILED, Trouble.BACKUP_FAILED, Trouble.COPY_FAILED)


def troubles() -> dict[Trouble, str]:
    """Each with its cause, where one was noted. It makes no query, so any page can ask."""
    found = {}
    for trouble in NOTED:
        with suppress(OSError):
            found[trouble] = _note(trouble).read_text("utf-8", errors="replace")
    if is_live_file_lost():
        found[Trouble.LOST] = ""
    free = free_bytes_at(settings.DATA_DIR)
    if free < FULL_BELOW and live_file():
        found[Trouble.DISK_FULL] = ""
    elif min(free, free_bytes_at(settings.BACKUP_DIR)) < NEARLY_FULL_BELOW:
        found[Trouble.DISK_NEARLY_FULL] = ""
    return {trouble: found[trouble] for trouble in Trouble if trouble in found}


def note_trouble(trouble: Trouble, cause: str = "") -> None:
    with suppress(OSError):  # The failure itself is still reported, to whoever met it.
        _note(trouble).write_text(cause, "utf-8")


def clear_trouble(*mended: Trouble) -> None:
    for trouble in mended:
        with suppress(OSError):
            _note(trouble).unlink()


def _note(trouble: Trouble) -> Path:
    return Path(settings.DATA_DIR, f"{trouble}.txt")
