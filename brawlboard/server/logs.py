"""Logs without ever waiting. A click in a Windows terminal pauses it, and so does Ctrl+S."""

import atexit
import logging
import queue
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.conf import settings

from brawlboard.core.limits import MEGABYTE

WAITING_LINES = 1000
FILE_BYTES = 2 * MEGABYTE
SECONDS_TO_DRAIN = 1


class Outlet:
    """Hands lines to `write` in a thread of its own, and drops those that find the queue full."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._lines: queue.Queue[str] = queue.Queue(WAITING_LINES)
        self._dropped = 0
        threading.Thread(target=self._pass_on, name="log", daemon=True).start()
        atexit.register(self.drain)

    def say(self, line: str) -> None:
        try:
            self._lines.put_nowait(line)
        except queue.Full:
            self._dropped += 1

    def drain(self) -> None:
        give_up = time.monotonic() + SECONDS_TO_DRAIN
        while self._lines.unfinished_tasks and time.monotonic() < give_up:
            time.sleep(0.01)

    def _pass_on(self) -> None:
        while True:
            line = self._lines.get()
            if self._dropped and self._lines.empty():
                dropped, self._dropped = self._dropped, 0
                line += f"\n({dropped} lines came too fast to be written here.)"
            with suppress(OSError):  # The terminal has closed, or the disk is full.
                self._write(line + "\n")
            self._lines.task_done()


class OutletHandler(logging.Handler):
    def __init__(self, *outlets: Outlet) -> None:
        super().__init__()
        self._outlets = outlets

    def emit(self, record: logging.LogRecord) -> None:
        line = self.format(record)
        for outlet in self._outlets:
            outlet.say(line)


def log_file() -> Path:
    return Path(settings.DATA_DIR, "brawlboard.log")


@cache
def console() -> Outlet:
    return Outlet(_write_to_console)


def log_without_waiting() -> None:
    """Takes the place of the settings' handler, and keeps its wording."""
    root = logging.getLogger()
    for direct in [handler for handler in root.handlers if handler.name == "stderr"]:
        queued = OutletHandler(console(), Outlet(_write_to_file))
        queued.formatter, queued.filters = direct.formatter, direct.filters
        root.addHandler(queued)
        root.removeHandler(direct)
    logging.captureWarnings(True)


def _write_to_console(text: str) -> None:
    # Not through sys.stderr, whose lock Python takes whenever it starts a process or exits.
    if sys.stderr:
        with open(2, "w", encoding="utf-8", errors="backslashreplace", closefd=False) as stream:
            stream.write(text)


def _write_to_file(text: str) -> None:
    """Several processes share the file, and Windows can rename it only while none has it open."""
    file = log_file()
    with file.open("a", encoding="utf-8", errors="backslashreplace") as log:
        log.write(text)
        is_full = log.tell() > FILE_BYTES
    if is_full:
        file.replace(file.with_suffix(".old.log"))
