"""What granian calls. All waiting on the network happens here, and Django's threads only work.

Django's own ASGI handler would start a thread and a database connection for every request.
"""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from brawlboard.server.bodies import Body, has_body, has_hung_up
from brawlboard.server.front import Answer, PageSender, Turn, remember_headers
from brawlboard.server.messages import (
    Message,
    Receive,
    Send,
    body_message,
    environ_of,
    start_message,
)
from brawlboard.server.pagestore import Headers
from brawlboard.server.scheduler import Abandoned, Lane, Scheduler
from brawlboard.server.streams import Streams, stream_address

BODY_IN_MEMORY_BYTES = 128 * 1024
PART_BYTES = 1024 * 1024
# live.js waits 10. Drawing the cards of those who are about to give up would serve nobody.
POLL_PATIENCE_SECONDS = 8


class Gateway:
    def __init__(
        self, django: WSGIApplication, on_arrival: Callable[[str], None] | None = None
    ) -> None:
        self._django = django
        self._on_arrival = on_arrival
        self._scheduler = Scheduler()
        self._front = PageSender(self._scheduler)
        self._streams = Streams()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = environ_of(scope)
        if self._on_arrival:
            self._on_arrival(environ["REMOTE_ADDR"])
        if environ["REQUEST_METHOD"] == "GET" and not has_body(environ):
            await self._answer_read(environ, receive, send)
            return
        body, lane = Body(receive), Lane.WRITES if scope["method"] == "POST" else Lane.OTHERS
        with SpooledTemporaryFile(BODY_IN_MEMORY_BYTES) as spool:
            await body.load(environ, spool)
            reply = await self._scheduler.run(lane, partial(Reply, self._django, environ))
            await self._send(reply, send, unread=body if body.is_arriving else None)

    async def _answer_read(self, environ: WSGIEnvironment, receive: Receive, send: Send) -> None:
        if address := stream_address(environ):
            await self._streams.serve(*address, receive, send)
            return
        answer: Answer | Reply
        # The turn ends before anything is sent, so a phone that is slow to read holds nobody up.
        async with self._front.answer_or_turn(environ) as found:
            answer = await self._read(found, environ, receive) if isinstance(found, Turn) else found
        if isinstance(answer, Reply):
            await self._send(answer, send)
            return
        status, headers, content = answer
        await send(start_message(status, headers))
        await send(body_message(content))

    async def _read(
        self, turn: Turn, environ: WSGIEnvironment, receive: Receive
    ) -> "Answer | Reply":
        def work() -> Reply:
            turn.has_begun = True
            return Reply(self._django, environ)

        async def has_given_up(waited: float) -> bool:
            is_late = "HTTP_IF_NONE_MATCH" in environ and waited > POLL_PATIENCE_SECONDS
            return (is_late and turn.lane is Lane.PRIVATE_PAGES) or await has_hung_up(receive)

        try:
            return await self._scheduler.run(turn.lane, work, has_given_up)
        except Abandoned:
            return HTTPStatus.SERVICE_UNAVAILABLE, [], b""

    async def _send(self, reply: "Reply", send: Send, unread: Body | None = None) -> None:
        if unread:
            # With a length, the answer would end by itself, and the connection with it.
            reply.headers = [each for each in reply.headers if each[0].lower() != "content-length"]
        try:
            await send(start_message(reply.status, reply.headers))
            while not reply.is_complete:
                await send(body_message(reply.part, more=True))
                await self._scheduler.run(Lane.OTHERS, reply.read_part)
            await send(body_message(reply.part, more=unread is not None))
        finally:
            if not reply.is_complete:
                await self._scheduler.run(Lane.OTHERS, reply.close)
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
