"""Runs the site under granian."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

from brawlboard.server import logs

if TYPE_CHECKING:
    from brawlboard.server.orders import Order

CONNECTIONS = 4096  # For each worker. An idle phone holds one open between polls.
SECONDS_TO_FINISH = 5
SECONDS_BETWEEN_ORDERS = 0.5
SECONDS_TO_ANSWER = 1.5  # For the page that gave an order to load what it shows meanwhile.
STOPPING_SIGNALS = [
    each for each in signal.Signals if each.name in {"SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"}
]
# Python's usual 5 ms would be spent several times over by each poll, while a page is being drawn.
THREAD_SWITCH_SECONDS = 0.001


def run_server(*, address: str, port: int, workers: int) -> "Order | None":
    """Until it is interrupted, or the Server page gives an order, which it returns."""
    from brawlboard.server.orders import waiting_order  # A new worker has yet to set Django up.

    _allow_many_connections()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or numpy reserves memory for every core.
    server = Server(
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
    )
    logs.log_without_waiting()
    has_ended, is_obeying = threading.Event(), threading.Event()
    handlers = {number: signal.getsignal(number) for number in STOPPING_SIGNALS}
    stop: Callable[..., None] = server.signal_handler_interrupt

    def stop_on_order() -> None:
        while not has_ended.wait(SECONDS_BETWEEN_ORDERS):
            if waiting_order() and not has_ended.wait(SECONDS_TO_ANSWER):
                if not server.interrupt_signal:
                    is_obeying.set()
                    stop()
                return

    def listen_for_the_end() -> None:
        if sys.platform != "win32":  # Windows ends every process of a window that is closed.
            # Granian takes a closed terminal's signal to mean "reload". Under nohup it is ignored.
            is_ignored = handlers[signal.SIGHUP] == signal.SIG_IGN
            signal.signal(signal.SIGHUP, signal.SIG_IGN if is_ignored else stop)
        threading.Thread(target=stop_on_order, name="orders", daemon=True).start()

    server.on_startup(listen_for_the_end)
    try:
        server.serve(target_loader=_start_worker, wrap_loader=False)
    finally:
        has_ended.set()
        for number, handler in handlers.items():
            signal.signal(number, handler)
    return waiting_order() if is_obeying.is_set() else None


def _start_worker() -> Callable:
    django = import_module("brawlboard.wsgi").application
    # These need Django set up first.
    from brawlboard.server.awake import keeper
    from brawlboard.server.gateway import Gateway
    from brawlboard.server.running import own_run
    from brawlboard.server.visitors import VisitorWatch

    logs.console.cache_clear()  # Its thread does not cross a fork.
    logs.log_without_waiting()
    import_module("brawlboard.urls")  # Now, and not during the first visitor's request.
    gc.freeze()  # What is loaded by now stays, so later collections need not pause to look at it.
    gc.set_threshold(20_000)  # A page makes thousands of objects, and frees them all by itself.
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    threading.Thread(target=_exit_with_parent, name="watchdog", daemon=True).start()
    if not own_run():
        return Gateway(django)
    keeper.start()
    return Gateway(django, on_arrival=VisitorWatch().see)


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
