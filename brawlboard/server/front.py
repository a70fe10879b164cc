"""Answers polls ahead of Django, which a hall of phones needs."""

import asyncio
import time
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from weakref import WeakValueDictionary
from wsgiref.types import WSGIEnvironment

from django.core.handlers.wsgi import WSGIRequest
from django.urls import Resolver404, ResolverMatch, resolve

from brawlboard.server.pagecache import PAGE_SENT, answer, key_of, pages
from brawlboard.server.pagestore import Headers, Page
from brawlboard.server.scheduler import Lane, Scheduler
from brawlboard.server.versions import VersionReader

BODY_HEADERS = {"content-length", "content-encoding"}
SECONDS_TO_BEGIN = 0.3

Answer = tuple[int, Headers, bytes]


@dataclass
class Turn:
    """A request that Django has to answer."""

    lane: Lane
    has_begun: bool = False
    queued_at: float = field(default_factory=time.perf_counter)

    @property
    def is_about_to_begin(self) -> bool:
        """Then it will render whichever version is the latest, and counts as doing so already."""
        return not self.has_begun and time.perf_counter() - self.queued_at < SECONDS_TO_BEGIN


class PageSender:
    """Sends a stored page with the very headers that Django's middleware first gave it."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._versions = VersionReader(lambda: scheduler.is_working)
        self._queues: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._turns: dict[Hashable, Turn] = {}

    @asynccontextmanager
    async def answer_or_turn(self, environ: WSGIEnvironment) -> AsyncIterator[Answer | Turn]:
        """For a GET, give the answer to send, or the caller's turn to ask Django.

        Those who need a newer page wait here for it. In Django's queue, each would cost ten
        times as much, and a server that had once fallen behind would never catch up.
        """
        arrived = time.perf_counter()
        request = WSGIRequest(environ.copy())  # A copy, since it rewrites the path in place.
        key = key_of(request)
        if pages.latest(key) is None:
            route = _route_of(request)
            if not (route and _is_shared(route)):
                yield await self._unchanged_or_turn(request, route)
                return
            async with self._queue(key):
                if pages.latest(key) is None:
                    yield Turn(Lane.CACHED_PAGES)
                    return
        known = pages.latest(key)
        version = await self._versions.ask(known.current_version) if known else None
        if version is None:
            yield Turn(Lane.OTHERS)
            return
        is_in_hand = (turn := self._turns.get(key)) and turn.is_about_to_begin
        page = pages.latest(key) if is_in_hand else pages.ready(key, version)
        if not (ready := _answer_with(page, request)):
            async with self._queue(key):
                if not (ready := _answer_with(pages.fresh(key, version, arrived), request)):
                    turn = self._turns[key] = Turn(Lane.CACHED_PAGES)
                    try:
                        yield turn
                    finally:
                        del self._turns[key]
                    return
        yield ready

    def _queue(self, key: Hashable) -> asyncio.Lock:
        return self._queues.setdefault(key, asyncio.Lock())

    async def _unchanged_or_turn(
        self, request: WSGIRequest, route: ResolverMatch | None
    ) -> Answer | Turn:
        version_of = route and getattr(route.func, "private_version", None)
        if not (route and version_of):
            return Turn(Lane.OTHERS)
        tag = request.META.get("HTTP_IF_NONE_MATCH", "")
        version = await self._versions.ask(partial(version_of, **route.kwargs)) if tag else None
        if version and version.lets_keep(tag, is_busy=self._scheduler.is_busy):
            headers = [("ETag", tag), ("Cache-Control", "private, no-store")]
            return HTTPStatus.NOT_MODIFIED, headers, b""
        return Turn(Lane.PRIVATE_PAGES)


def remember_headers(environ: WSGIEnvironment, status: int, headers: Headers) -> None:
    """Call with each of Django's answers."""
    is_stored_page = PAGE_SENT in environ and status in {200, 304}
    if is_stored_page and not any(name.lower() == "set-cookie" for name, _ in headers):
        kept = [item for item in headers if item[0].lower() not in BODY_HEADERS]
        environ[PAGE_SENT].sent_headers = kept


def _route_of(request: WSGIRequest) -> ResolverMatch | None:
    if "\0" in request.path_info:  # Asking about it would spoil the read that others share.
        return None
    try:
        return resolve(request.path_info)
    except Resolver404:
        return None


def _is_shared(route: ResolverMatch) -> bool:
    # The API's reads are all public, and django-ninja hides their views.
    return route.app_name == "ninja" or hasattr(route.func, "is_cached")


def _answer_with(page: Page | None, request: WSGIRequest) -> Answer | None:
    return answer(page, request, page.sent_headers) if page and page.sent_headers else None
