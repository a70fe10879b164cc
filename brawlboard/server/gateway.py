"""What granian calls. All waiting on the network happens here, and Django's threads only work.

Django's own ASGI handler would start a thread and a database connection for every request.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from brawlboard.core.pagestore import Headers
from brawlboard.server.bodies import Body, has_body
from brawlboard.server.front import Front, remember_headers
from brawlboard.server.messages import (
    Message,
    Receive,
    Send,
    body_message,
    environ_of,
    start_message,
)

THREADS = 8  # For reading, and as many again for writing.
BODY_IN_MEMORY_BYTES = 128 * 1024
PART_BYTES = 1024 * 1024


class Gateway:
    def __init__(self, django: WSGIApplication) -> None:
        self._django = django
        # Apart, so that a result never queues behind pages, nor a page behind a long import.
        self._readers = ThreadPoolExecutor(THREADS, thread_name_prefix="reader")
        self._writers = ThreadPoolExecutor(THREADS, thread_name_prefix="writer")
        self._front = Front()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = environ_of(scope)
        if has_body(environ):
            body = Body(receive)
            with SpooledTemporaryFile(BODY_IN_MEMORY_BYTES) as spool:
                await body.load(environ, spool)
                reply = await self._ask_django(environ)
                await self._send(reply, send, unread=body if body.is_arriving else None)
            return
        # The turn ends before anything is sent, so a phone that is slow to read holds nobody up.
        async with self._front.answer_or_turn(environ) as ready:
            answer = ready or await self._ask_django(environ)
        if isinstance(answer, Reply):
            await self._send(answer, send)
            return
        status, headers, content = answer
        await send(start_message(status, headers))
        await send(body_message(content))

    async def _ask_django(self, environ: WSGIEnvironment) -> "Reply":
        is_write = environ["REQUEST_METHOD"] == "POST"
        threads = self._writers if is_write else self._readers
        working = asyncio.wrap_future(threads.submit(Reply, self._django, environ))
        if is_write:
            self._front.note_write(working)
        return await working

    async def _send(self, reply: "Reply", send: Send, unread: Body | None = None) -> None:
        try:
            await send(start_message(reply.status, reply.headers))
            while not reply.is_complete:
                await send(body_message(reply.part, more=True))
                await asyncio.wrap_future(self._readers.submit(reply.read_part))
            await send(body_message(reply.part, more=unread is not None))
        finally:
            if not reply.is_complete:
                self._readers.submit(reply.close)
        if unread:
            await unread.discard_the_rest()
            await send(body_message(b""))


class Reply:
    """Django's answer, a part at a time, so that a large download is never all in memory."""

    def __init__(self, django: WSGIApplication, environ: WSGIEnvironment) -> None:
        self.is_complete = False
        self._response = django(environ, self._start)
        self._chunks = iter(self._response)
        remember_headers(environ, self.status, self.headers)
        self.read_part()

    def read_part(self) -> None:
        part = bytearray()
        for chunk in self._chunks:
            part += chunk
            if len(part) >= PART_BYTES:
                break
        else:
            self.is_complete = True
            self.close()
        self.part = bytes(part)

    def close(self) -> None:
        getattr(self._response, "close", lambda: None)()

    def _start(self, status: str, headers: Headers, *error: Any) -> Any:
        self.status, self.headers = int(status[:3]), headers
