"""Answers requests for cached pages ahead of Django, which a hall of polling phones needs."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary
from wsgiref.types import WSGIEnvironment

from django.core.handlers.wsgi import WSGIRequest
from django.db import Error as DatabaseFailure
from django.db import connection

from brawlboard.core.pagecache import PAGE_SENT, answer, key_of, pages
from brawlboard.core.pagestore import Headers, Page

BODY_HEADERS = {"content-length", "content-encoding"}
SECONDS_FOR_WRITES = 0.06

Answer = tuple[int, Headers, bytes]
Question = Callable[[], str | None]


class Front:
    """Sends a stored page with the very headers that Django's middleware first gave it."""

    def __init__(self) -> None:
        # A thread of its own, so that polls are answered even while all of Django's are busy.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="versions")
        self._turn = asyncio.Lock()
        self._writes: set[asyncio.Future] = set()
        self._rendering: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._next_reads: dict[Question, asyncio.Task[str | None]] = {}

    @asynccontextmanager
    async def answer_or_turn(self, environ: WSGIEnvironment) -> AsyncIterator[Answer | None]:
        """Give the answer to send, or None, which makes it the caller's turn to ask Django.

        Those who need a newer page wait here for it. In Django's queue, each would cost ten
        times as much, and a server that had once fallen behind would never catch up.
        """
        arrived = time.perf_counter()
        request = WSGIRequest(environ.copy())  # A copy, since it rewrites the path in place.
        key = key_of(request)
        known = pages.latest(key) if request.method == "GET" else None
        version = await asyncio.shield(self._version(known.current_version)) if known else None
        if version is None:
            yield None
            return
        if not (ready := _answer_with(pages.ready(key, version), request)):
            async with self._rendering.setdefault(key, asyncio.Lock()):
                if not (ready := _answer_with(pages.fresh(key, version, arrived), request)):
                    await self._let_writes_finish()
                    yield None
                    return
        yield ready

    def note_write(self, write: asyncio.Future) -> None:
        self._writes.add(write)
        write.add_done_callback(self._writes.discard)

    async def _let_writes_finish(self) -> None:
        """Rendering beside a write would slow it down, for a page that it then makes stale."""
        if self._writes:
            await asyncio.wait(self._writes, timeout=SECONDS_FOR_WRITES)

    def _version(self, question: Question) -> asyncio.Task[str | None]:
        """Requests share the next read to begin. One under way could miss a write they saw."""
        if question not in self._next_reads:
            self._next_reads[question] = asyncio.create_task(self._read_in_turn(question))
        return self._next_reads[question]

    async def _read_in_turn(self, question: Question) -> str | None:
        async with self._turn:
            del self._next_reads[question]
            return await asyncio.get_running_loop().run_in_executor(self._thread, _ask, question)


def remember_headers(environ: WSGIEnvironment, status: int, headers: Headers) -> None:
    """Call with each of Django's answers."""
    is_stored_page = PAGE_SENT in environ and status in {200, 304}
    if is_stored_page and not any(name.lower() == "set-cookie" for name, _ in headers):
        kept = [item for item in headers if item[0].lower() not in BODY_HEADERS]
        environ[PAGE_SENT].sent_headers = kept


def _answer_with(page: Page | None, request: WSGIRequest) -> Answer | None:
    return answer(page, request, page.sent_headers) if page and page.sent_headers else None


def _ask(question: Question) -> str | None:
    try:
        return question()
    except DatabaseFailure:
        connection.close()  # Django will connect afresh, or explain why it cannot.
        return None
