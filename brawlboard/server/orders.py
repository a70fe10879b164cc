"""What the Server page asks of the `serve` process, which outlives its workers.

An order is a file, since Windows has no signals to send.
"""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict
from brawlboard.server.running import Run, own_run
from brawlboard.storage.backups.restore import check_backup
from brawlboard.storage.disk import replacing


class Order(StrEnum):
    STOP = "stop"
    RESTORE = "restore"
    SALVAGE = "salvage"
    RESTART = "restart"


@dataclass(frozen=True)
class OrderOutcome:
    words: str = ""
    has_failed: bool = False


def place_order(order: Order, run: Run) -> None:
    """The same one again is a second click. The file is empty, so a full disk has room for it."""
    _refuse_if_busy(order)
    _file(order, run).touch()


def order_restore(backup: IO[bytes], name: str, run: Run) -> None:
    """From a copy, since the original may be rotated away or unplugged before the server stops."""
    _refuse_if_busy(Order.RESTORE)
    if waiting_order():
        return
    with replacing(backup_to_restore()) as draft:
        with draft.open("wb") as copy:
            shutil.copyfileobj(backup, copy)
        check_backup(draft, name=name)
    place_order(Order.RESTORE, run)


def backup_to_restore() -> Path:
    return Path(settings.DATA_DIR, "to-restore.sqlite3")


def waiting_order() -> Order | None:
    run = own_run()
    return next((order for order in Order if run and _file(order, run).exists()), None)


def clear_orders() -> None:
    for file in settings.DATA_DIR.glob("*.order"):
        with suppress(OSError):  # It names its run, so no other will obey it.
            file.unlink()


def _refuse_if_busy(order: Order) -> None:
    if waiting_order() not in (None, order):
        raise Conflict(_("Brawlboard is stopping or starting again. Try once it is back."))


def _file(order: Order, run: Run) -> Path:
    return Path(settings.DATA_DIR, f"{order}-{run.id}.order")
