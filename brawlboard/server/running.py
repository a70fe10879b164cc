"""The server in charge of this data folder, as a second click and the Server page find it."""

import http.client
import json
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from filelock import FileLock, Timeout

from brawlboard.server.network import EVERY_INTERFACE, is_own_address, url_of
from brawlboard.storage.disk import make_private_folder
from brawlboard.storage.laptop import read_record, write_record

RUN_FILE = "running.json"
RUN_VARIABLE = "BRAWLBOARD_RUN"


@dataclass(frozen=True)
class Run:
    """From one start of the workers to the next."""

    id: str
    address: str
    port: int
    phones_address: str = ""
    usual_port: int = 0
    is_fixed: bool = False
    """The command line has said who may connect."""
    setup_token: str = ""
    follows: str = ""
    news: str = ""
    """How the order that ended the run before it turned out."""
    is_bad_news: bool = False

    @property
    def is_on_every_address(self) -> bool:
        return self.address in EVERY_INTERFACE

    @property
    def lets_phones_in(self) -> bool:
        return not ip_address(self.address).is_loopback

    @property
    def own_address(self) -> str:
        return "127.0.0.1" if self.is_on_every_address else self.address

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


def own_run() -> Run | None:
    """None in a server that is not in charge, and under any other WSGI server."""
    noted = os.environ.get(RUN_VARIABLE)
    return Run(**json.loads(noted)) if noted else None


def run_at_hand(request: HttpRequest) -> Run | None:
    """Only for a browser on this computer. Through a proxy, everybody would seem to be one."""
    is_proxied = settings.BEHIND_HTTPS_PROXY or "HTTP_X_FORWARDED_FOR" in request.META
    is_here = not is_proxied and is_own_address(request.META.get("REMOTE_ADDR", ""))
    return own_run() if is_here else None


def note_run(run: Run) -> None:
    os.environ[RUN_VARIABLE] = json.dumps(asdict(run))  # Workers inherit it, even on a full disk.
    with suppress(OSError):  # A full disk must not keep the site from being read.
        write_record(run, RUN_FILE)


def _forget_run() -> None:
    os.environ.pop(RUN_VARIABLE, None)
    with suppress(OSError):
        (settings.DATA_DIR / RUN_FILE).unlink()
