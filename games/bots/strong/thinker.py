"""The one process in which a web worker has its thinking done."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from games.bots.fast import has_numba
from games.bots.worker import Worker, WorkerStopped

Answer = TypeVar("Answer")

PATIENCE_SECONDS = 4.0
MOST_WAITING = 2  # Each holds one of the server's few threads, which an event's pages need.

logger = logging.getLogger(__name__)


class Thinker:
    def __init__(self) -> None:
        self._places = threading.Semaphore(MOST_WAITING)
        self._line = ThreadPoolExecutor(max_workers=1, thread_name_prefix="thinker")
        self._worker: Worker | None = None
        self._had_numba = False

    def ask(self, function: Callable[..., Answer], *arguments: object) -> Answer | None:
        """The function's answer, or None if the process is busy, slow or broken."""
        if not self._places.acquire(blocking=False):
            return None
        try:
            return self._line.submit(self._call, function, *arguments).result(PATIENCE_SECONDS)
        except TimeoutError:
            return None

    def _call(self, function: Callable[..., Answer], *arguments: object) -> Answer | None:
        try:
            # It may be fetched while the server runs, and a process looks for it only once.
            if not self._had_numba and has_numba():
                self._had_numba = True
                self.rest()
            self._worker = self._worker or Worker()
            return self._worker.call(function, *arguments)
        except (OSError, RuntimeError, WorkerStopped):
            logger.exception("The bots' process failed. The next request starts another.")
            self.rest()
            return None
        finally:
            self._places.release()

    def rest(self) -> None:
        """End the process. It starts again when it is next needed."""
        worker, self._worker = self._worker, None
        if worker:
            worker.stop()


thinker = Thinker()
