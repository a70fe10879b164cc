"""Runs the site under granian."""

import gc
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

CONNECTIONS = 4096  # For each worker. An idle phone holds one open between polls.
SECONDS_TO_FINISH = 5
# Python's usual 5 ms would be spent several times over by each poll, while a page is being drawn.
THREAD_SWITCH_SECONDS = 0.001


def run_server(*, address: str, port: int, workers: int) -> None:
    _allow_many_connections()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or numpy reserves memory for every core.
    Server(
        "brawlboard.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        backlog=CONNECTIONS,
        backpressure=CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {"_granian": {"handlers": [], "propagate": True}}},
    ).serve(target_loader=_start_worker, wrap_loader=False)


def _start_worker() -> Callable:
    django = import_module("brawlboard.wsgi").application
    from brawlboard.server.gateway import Gateway  # It needs Django set up first.

    import_module("brawlboard.urls")  # Now, and not during the first visitor's request.
    gc.freeze()  # What is loaded by now stays, so later collections need not pause to look at it.
    gc.set_threshold(20_000)  # A page makes thousands of objects, and frees them all by itself.
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    threading.Thread(target=_exit_with_parent, name="watchdog", daemon=True).start()
    return Gateway(django)


def _exit_with_parent() -> None:
    """A worker that outlived a killed server would hold its port against the restart."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _allow_many_connections() -> None:
    """Each connection is an open file, and a shell's usual limit is 256 or 1,024."""
    if sys.platform == "win32":
        return
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * CONNECTIONS if ceiling == resource.RLIM_INFINITY else min(2 * CONNECTIONS, ceiling)
    if 0 <= allowed < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
