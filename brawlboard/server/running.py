"""The server that is in charge of this data folder, so that a second click can find it."""

import http.client
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass

from django.conf import settings
from filelock import FileLock, Timeout

from brawlboard.server.network import EVERY_INTERFACE, url_of
from brawlboard.storage.disk import make_private_folder
from brawlboard.storage.laptop import read_record, write_record

RUN_FILE = "running.json"


@dataclass(frozen=True)
class Run:
    address: str
    port: int
    setup_token: str = ""

    @property
    def own_address(self) -> str:
        return "127.0.0.1" if self.address in EVERY_INTERFACE else self.address

    @property
    def url(self) -> str:
        """For a browser on this computer."""
        return settings.PUBLIC_URL or url_of(self.own_address, self.port)

    def answers(self) -> bool:
        try:
            with closing(http.client.HTTPConnection(self.own_address, self.port, timeout=5)) as web:
                web.request("GET", "/healthz")
                web.getresponse().read()
        except (OSError, http.client.HTTPException):
            return False
        return True


@contextmanager
def taking_charge() -> Iterator[bool]:
    """False if another server has it. A process that dies lets go."""
    make_private_folder(settings.DATA_DIR)
    lock = FileLock(settings.DATA_DIR / "running.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        is_ours = False
    else:
        is_ours = True
        _forget_run()  # One that was killed leaves its own behind.
    try:
        yield is_ours
    finally:
        if is_ours:
            _forget_run()
            lock.release()


def current_run() -> Run | None:
    run: Run | None = read_record(Run, RUN_FILE)
    return run


def note_run(run: Run) -> None:
    with suppress(OSError):  # A full disk must not keep the site from being read.
        write_record(run, RUN_FILE)


def _forget_run() -> None:
    with suppress(OSError):
        (settings.DATA_DIR / RUN_FILE).unlink()
