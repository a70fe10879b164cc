"""Decides whose request Django works on next.

Python runs one thread at a time, and a thread that gives way for each query gets the least. Side
by side with a few pages, a result took five times as long. So requests take turns on the floor,
and each kind waits in a lane of its own, where a rush of them holds up no other kind.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from enum import Enum, auto
from typing import TypeVar

THREADS = 8  # For reading, and as many again for writing.
TURN_SECONDS = 0.08  # Longer work, such as an import, then carries on beside the next request.
LONG_WAIT_SECONDS = 1

Result = TypeVar("Result")


class Lane(Enum):
    WRITES = auto()
    CACHED_PAGES = auto()
    PRIVATE_PAGES = auto()
    OTHERS = auto()


# When every lane is full, each has this many turns in a round.
SHARES = {Lane.WRITES: 4, Lane.CACHED_PAGES: 2, Lane.PRIVATE_PAGES: 1, Lane.OTHERS: 2}


class Abandoned(Exception):
    """Nobody is waiting for the answer any more."""


class Crew:
    def __init__(self, name: str) -> None:
        self.threads = ThreadPoolExecutor(THREADS, thread_name_prefix=name)
        self.free = asyncio.Semaphore(THREADS)


class Scheduler:
    def __init__(self) -> None:
        # Apart, so that results which wait for the database's lock leave threads for pages.
        self.readers, self._writers = Crew("reader"), Crew("writer")
        self._lanes = {lane: asyncio.Semaphore(share) for lane, share in SHARES.items()}
        self._floor = asyncio.Lock()

    @property
    def is_busy(self) -> bool:
        return self._floor.locked()

    async def run(
        self,
        lane: Lane,
        work: Callable[[], Result],
        has_given_up: Callable[[], Awaitable[bool]] | None = None,
    ) -> Result:
        """Raises Abandoned, and does no work, if the sender gave up during a long wait."""
        loop = asyncio.get_running_loop()
        arrived, crew = loop.time(), self._writers if lane is Lane.WRITES else self.readers
        async with AsyncExitStack() as until_done:
            async with self._lanes[lane]:
                waited_long = loop.time() - arrived > LONG_WAIT_SECONDS
                if waited_long and has_given_up and await has_given_up():
                    raise Abandoned
                await until_done.enter_async_context(crew.free)
                async with self._floor:
                    working = loop.run_in_executor(crew.threads, work)
                    await asyncio.wait([working], timeout=TURN_SECONDS)
            return await working
