"""A bounded store of rendered pages, in which one request alone renders each version."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from cachetools import LRUCache

Headers = list[tuple[str, str]]


@dataclass
class Page:
    version: str
    current_version: Callable[[], str | None]
    as_of: float  # Every write acknowledged before this `time.perf_counter()` is in the page.
    etag: str
    body: bytes
    gzipped: bytes
    headers: Headers
    # The headers once all middleware has had its say, known after the page is first sent.
    sent_headers: Headers | None = None

    @property
    def size(self) -> int:
        return len(self.body) + len(self.gzipped)


@dataclass
class _Queue:
    """The requests that are rendering one key or waiting to, by the version each one wants."""

    turn: threading.Lock = field(default_factory=threading.Lock)
    versions: list[str] = field(default_factory=list)


class PageStore:
    def __init__(self, *, max_pages: int, max_bytes: int) -> None:
        # Counting every page as at least its share of the room limits their number too.
        share = max_bytes // max_pages
        self._pages: LRUCache[Hashable, Page] = LRUCache(max_bytes, lambda p: max(p.size, share))
        self._lock = threading.RLock()
        self._queues: dict[Hashable, _Queue] = {}

    def latest(self, key: Hashable) -> Page | None:
        with self._lock:
            return self._pages.get(key)

    def ready(self, key: Hashable, version: str) -> Page | None:
        """The page at `version`, or the one before while another request is rendering that."""
        with self._lock:
            page, queue = self._pages.get(key), self._queues.get(key)
            if page and (page.version == version or (queue and version in queue.versions)):
                return page
            return None

    def fresh(self, key: Hashable, version: str, arrived: float) -> Page | None:
        """The page, if it is new enough for a request that came at `arrived` and saw `version`."""
        page = self.latest(key)
        return page if page and (page.version == version or page.as_of > arrived) else None

    @contextmanager
    def ready_or_turn(self, key: Hashable, version: str) -> Iterator[Page | None]:
        """Give a page to send, or None, which makes it the caller's turn to render and `put`."""
        arrived = time.perf_counter()
        with self._lock:
            page = self.ready(key, version)
            if page is None:
                queue = self._queues.setdefault(key, _Queue())
                queue.versions.append(version)
        if page is not None:
            yield page
            return
        try:
            with queue.turn:
                yield self.fresh(key, version, arrived)
        finally:
            with self._lock:
                queue.versions.remove(version)
                if not queue.versions:
                    del self._queues[key]

    def put(self, key: Hashable, page: Page) -> None:
        with self._lock:
            self.discard(key)
            if page.size <= self._pages.maxsize:
                self._pages[key] = page

    def discard(self, key: Hashable) -> None:
        with self._lock:
            self._pages.pop(key, None)

    def clear(self) -> None:
        with self._lock:
            self._pages.clear()
