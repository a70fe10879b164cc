"""Receives a request's whole body before any thread is given to it, so a slow phone holds none."""

import asyncio
import io
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import IO, Any
from wsgiref.types import WSGIEnvironment

from django.core.handlers.wsgi import get_path_info
from django.urls import Resolver404, resolve

from brawlboard.core import limits
from brawlboard.core.uploads import BODY_ERROR, body_limit
from brawlboard.server.messages import Receive

SECONDS_TO_LISTEN = 0.01
SECONDS_FOR_MORE = 0.5  # Of a body that has been refused already.


class BrokenBody(io.RawIOBase):
    """Stands in for a body that did not all arrive, so that half a form is never used."""

    def readinto(self, buffer: Any) -> int:
        raise ConnectionError("The request's body did not all arrive.")


class Body:
    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self.is_arriving = True

    async def load(self, environ: WSGIEnvironment, spool: IO[bytes]) -> None:
        """Make it the request's input. One over the limit is left for Django to refuse."""
        environ["wsgi.input"] = BrokenBody()
        declared = int(environ.get("CONTENT_LENGTH") or 0)
        if _is_too_large(declared, environ):
            return
        received = 0
        try:
            async for chunk in self._chunks(limits.MAX_STALLED_SECONDS):
                received += spool.write(chunk)
                if _is_too_large(received, environ):
                    break
            spool.seek(0)
            if received >= declared and not self.is_arriving:
                environ["wsgi.input"] = spool
        except OSError as error:  # It stalled or was cut off, or the disk is full.
            environ[BODY_ERROR] = error
        # Django takes a body with no length, as a chunked one has, to be empty.
        environ["CONTENT_LENGTH"] = str(max(declared, received))

    async def discard_the_rest(self) -> None:
        """Most senders read no answer until they have sent everything, so let them finish."""
        room = limits.MAX_DISCARDED_BYTES
        with suppress(OSError):
            async for chunk in self._chunks(SECONDS_FOR_MORE):
                if (room := room - len(chunk)) < 0:
                    return

    async def _chunks(self, patience: float) -> AsyncIterator[bytes]:
        while self.is_arriving:
            self.is_arriving = False
            message = await asyncio.wait_for(self._receive(), patience)
            if message["type"] != "http.request":
                raise ConnectionError("The sender has gone.")
            self.is_arriving = message.get("more_body", False)
            yield message.get("body", b"")


def has_body(environ: WSGIEnvironment) -> bool:
    return environ.get("CONTENT_LENGTH", "0") != "0" or "HTTP_TRANSFER_ENCODING" in environ


async def has_hung_up(receive: Receive) -> bool:
    """For a request with no body, after which the only news can be that its sender has gone."""

    async def listen() -> None:
        while (await receive())["type"] == "http.request":
            pass

    # Otherwise it ends by itself, with the request.
    heard, _listening = await asyncio.wait(
        [asyncio.create_task(listen())], timeout=SECONDS_TO_LISTEN
    )
    return bool(heard)


def _is_too_large(size: int, environ: WSGIEnvironment) -> bool:
    if size <= limits.MAX_BODY_BYTES:
        return False
    try:
        return size > body_limit(resolve(get_path_info(environ)).func)
    except Resolver404:
        return True
