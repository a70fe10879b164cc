"""Decides whose request Django works on next.

Python runs one thread at a time, and one that gives way for each query gets the least, so pages
would starve results. Instead requests take turns on the floor. Each kind waits in a lane of its
own, with a share of the floor's time, so that a rush of one kind holds up no other.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from enum import Enum
from typing import TypeVar

TURN_SECONDS = 0.1  # Longer work, such as an import, then carries on beside the next request.
LONG_WAIT_SECONDS = 1
BUSY_LOAD = 0.3

Result = TypeVar("Result")


class Lane(Enum):
    """Each has its threads, and its share of the time when the others are full too."""

    WRITES = (5, 12)
    CACHED_PAGES = (3, 2)
    PRIVATE_PAGES = (2, 10)
    OTHERS = (6, 2)

    def __init__(self, threads: int, share: int) -> None:
        self.threads, self.share = threads, share


class Abandoned(Exception):
    """Nobody is waiting for the answer any more."""


class LaneLock:
    """A lock that goes next to the lane which has had the least of its share."""

    def __init__(self) -> None:
        self.is_taken = False
        self._waiting: list[tuple[Lane, asyncio.Event]] = []
        self._used = dict.fromkeys(Lane, 0.0)
        self._pace = 0.0
        self._load, self._load_at = 0.0, time.perf_counter()

    @property
    def load(self) -> float:
        """How much of the last second or so it was taken for."""
        return self._load * math.exp(self._load_at - time.perf_counter())

    @asynccontextmanager
    async def turn(self, lane: Lane) -> AsyncIterator[None]:
        self._used[lane] = max(self._used[lane], self._pace)  # An idle lane saves nothing up.
        if self.is_taken:
            await self._wait_in(lane)
        self.is_taken, self._pace, began = True, self._used[lane], time.perf_counter()
        try:
            yield
        finally:
            ended = time.perf_counter()
            self._used[lane] += (ended - began) / lane.share
            self._load, self._load_at = self.load + ended - began, ended
            self._pass_on()

    async def _wait_in(self, lane: Lane) -> None:
        self._waiting.append((lane, called := asyncio.Event()))
        try:
            await called.wait()
        except asyncio.CancelledError:
            if called.is_set():
                self._pass_on()
            else:
                self._waiting.remove((lane, called))
            raise

    def _pass_on(self) -> None:
        self.is_taken = bool(self._waiting)
        if self._waiting:
            lane, called = min(self._waiting, key=lambda waiter: self._used[waiter[0]])
            self._waiting.remove((lane, called))
            called.set()


class Scheduler:
    def __init__(self) -> None:
        self._floor = LaneLock()
        self._threads = {lane: ThreadPoolExecutor(lane.threads, lane.name) for lane in Lane}
        self._free_threads = {lane: asyncio.Semaphore(lane.threads) for lane in Lane}

    @property
    def is_working(self) -> bool:
        return self._floor.is_taken

    @property
    def is_busy(self) -> bool:
        """Whether work that can wait had better do so."""
        return self.is_working or self._floor.load > BUSY_LOAD

    async def run(
        self,
        lane: Lane,
        work: Callable[[], Result],
        has_given_up: Callable[[float], Awaitable[bool]] | None = None,
    ) -> Result:
        """Raises Abandoned, and does no work, if the sender gave up during a long wait."""
        arrived = time.perf_counter()
        async with self._free_threads[lane]:
            waited = time.perf_counter() - arrived
            if waited > LONG_WAIT_SECONDS and has_given_up and await has_given_up(waited):
                raise Abandoned
            async with self._floor.turn(lane):
                working = asyncio.wrap_future(self._threads[lane].submit(work))
                await asyncio.wait([working], timeout=TURN_SECONDS)
            return await working
