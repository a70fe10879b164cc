"""Pushes news to open pages, as server-sent events. A connection costs no thread.

The news is found by watching the database, so it is no matter who wrote it: this process, another
worker, another server or a command. Those who listen to one topic share each read.
"""

import asyncio
import json
import logging
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, Protocol
from wsgiref.types import WSGIEnvironment

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from brawlboard.core.limits import MAX_STREAMS, MAX_STREAMS_A_LISTENER
from brawlboard.server.messages import Receive, Send, body_message, start_message

WATCH_SECONDS = 0.1
HEARTBEAT_SECONDS = 15  # card-news.js connects again once it has missed two.
HEADERS = [
    ("Content-Type", "text/event-stream"),
    ("Cache-Control", "private, no-store"),
    ("X-Accel-Buffering", "no"),  # Or nginx would hold the news back.
]

News = Mapping[str, Any]
logger = logging.getLogger(__name__)


class Source(Protocol):
    """The news of one topic. It is only ever called from one thread."""

    def read(self, listeners: Collection[str], new: Collection[str]) -> Mapping[str, News | None]:
        """What has changed for each listener, and all of it for the new. None sends one away."""


def stream_of(source: Callable[[str], Source], *, topic: str, listener: str) -> Callable:
    """A view that the gateway answers itself. `topic` and `listener` name parts of its URL."""

    def without_the_gateway(request: HttpRequest, **parts: str) -> HttpResponse:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)  # Which tells a browser to poll instead.

    def address(**parts: str) -> tuple[Callable[[str], Source], str, str]:
        return source, parts[topic], parts[listener]

    vars(without_the_gateway)["stream_address"] = address
    return without_the_gateway


def stream_address(environ: WSGIEnvironment) -> tuple[Callable[[str], Source], str, str] | None:
    if "text/event-stream" not in environ.get("HTTP_ACCEPT", ""):
        return None
    with suppress(Resolver404):
        route = resolve(environ["PATH_INFO"])
        if address := getattr(route.func, "stream_address", None):
            source, topic, listener = address(**route.kwargs)
            return source, topic, listener
    return None


@dataclass(eq=False)
class Connection:
    """One open connection. A slow phone is sent the latest of each thing, and no backlog."""

    sent: dict[str, Any] = field(default_factory=dict)
    unsent: dict[str, Any] = field(default_factory=dict)
    is_over: bool = False
    has_news: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, news: News | None) -> None:
        self.is_over |= news is None
        for key, value in (news or {}).items():
            if key not in self.sent or self.sent[key] != value:
                self.sent[key] = self.unsent[key] = value
        if self.unsent or self.is_over:
            self.has_news.set()


@dataclass
class Topic:
    source: Source
    open: dict[str, list[Connection]] = field(default_factory=dict)
    new: set[str] = field(default_factory=set)


class Streams:
    def __init__(self) -> None:
        self._topics: dict[tuple[Callable, str], Topic] = {}
        self._open = 0
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="streams")
        self._watcher: asyncio.Task[None] | None = None

    async def serve(
        self,
        source: Callable[[str], Source],
        name: str,
        listener: str,
        receive: Receive,
        send: Send,
    ) -> None:
        if self._open >= MAX_STREAMS:
            await send(start_message(HTTPStatus.NO_CONTENT, []))
            await send(body_message(b""))
            return
        topic = self._topics.get((source, name)) or Topic(source(name))
        self._topics[source, name] = topic
        lines = topic.open.setdefault(listener, [])
        lines.append(line := Connection())
        for oldest in lines[:-MAX_STREAMS_A_LISTENER]:  # Wifi that drops leaves them half open.
            oldest.tell(None)
        topic.new.add(listener)
        self._open += 1
        self._watcher = self._watcher or asyncio.create_task(self._watch())
        hanging_up = asyncio.create_task(_until_hung_up(receive, line))
        try:
            await _relay(line, send)
        finally:
            hanging_up.cancel()
            self._open -= 1
            lines.remove(line)
            if not lines:
                del topic.open[listener]
            if not topic.open:
                del self._topics[source, name]

    async def _watch(self) -> None:
        loop = asyncio.get_running_loop()
        while self._topics:
            await asyncio.sleep(WATCH_SECONDS)
            for topic in list(self._topics.values()):
                new, topic.new = topic.new, set()
                found = await loop.run_in_executor(self._thread, _read, topic, {*topic.open}, new)
                for listener, news in found.items():
                    for line in topic.open.get(listener, ()):
                        line.tell(news)
        self._watcher = None


def _read(topic: Topic, listeners: set[str], new: set[str]) -> Mapping[str, News | None]:
    """On a failure everyone is sent away. Their pages then poll, and are told what is wrong."""
    try:
        return topic.source.read(listeners, new & listeners)
    except Exception:
        logger.exception("The news for open pages could not be read.")
        connection.close()
        return dict.fromkeys(listeners)


async def _relay(line: Connection, send: Send) -> None:
    await send(start_message(HTTPStatus.OK, HEADERS))
    while not line.is_over:
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await line.has_news.wait()
        line.has_news.clear()
        news, line.unsent = line.unsent, {}
        if not line.is_over:
            await send(body_message(f"data: {json.dumps(news)}\n\n".encode(), more=True))
    await send(body_message(b""))


async def _until_hung_up(receive: Receive, line: Connection) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    line.tell(None)
