"""Guards the reading of request bodies, which granian would wait for without end.

On bad wifi a phone can vanish between its headers and its body. Each one that did would hold
one of the server's few threads for good.
"""

import io
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from brawlboard.core import limits
from brawlboard.core.pagestore import Headers

CHUNK_BYTES = 64 * 1024


class GuardedBodies:
    def __init__(self, application: WSGIApplication) -> None:
        self.application = application

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not environ.get("CONTENT_LENGTH") and "HTTP_TRANSFER_ENCODING" not in environ:
            return self.application(environ, start_response)

        body = environ["wsgi.input"] = TimedBody(environ["wsgi.input"])
        if not environ.get("CONTENT_LENGTH"):
            _measure(body, environ)
        statuses = []

        def note_status(status: str, headers: Headers, *error: Any) -> Any:
            statuses.append(status[:3])
            if body.is_broken:
                headers = [*headers, ("Connection", "close")]
            return start_response(status, headers, *error)

        response = self.application(environ, note_status)
        return _then_hear_out(response, body) if statuses == ["413"] else response


class TimedBody:
    """Raises OSError for a body that stalls or ends early, so that half a form is never used."""

    def __init__(self, stream: InputStream) -> None:
        self._stream = stream
        self.is_broken = False

    def read(self, size: int) -> bytes:
        received = b"".join(self.chunks(size))
        if len(received) < size:
            self.is_broken = True
            raise ConnectionError("The request's body ended early.")
        return received

    def readline(self, size: int) -> bytes:
        return self._in_time(self._stream.readline, size)

    def chunks(self, most: int) -> Iterator[bytes]:
        while most > 0 and (chunk := self._in_time(self._stream.read, min(most, CHUNK_BYTES))):
            most -= len(chunk)
            yield chunk

    def _in_time(self, read: Callable[[int], bytes], size: int) -> bytes:
        """Reads in a thread that can be left behind. It ends when the connection closes."""
        arrivals: SimpleQueue[bytes] = SimpleQueue()

        def wait_for_bytes() -> None:
            try:
                arrivals.put(read(size))
            except OSError:
                arrivals.put(b"")

        if not self.is_broken:
            threading.Thread(target=wait_for_bytes, name="body", daemon=True).start()
            with suppress(Empty):
                return arrivals.get(timeout=limits.MAX_STALL_SECONDS)
        self.is_broken = True
        raise TimeoutError("The request's body stopped arriving.")


def _measure(body: TimedBody, environ: WSGIEnvironment) -> None:
    """Gives a chunked body the length without which Django would take it to be empty."""
    try:
        received = b"".join(body.chunks(limits.MAX_UPLOAD_BYTES + 1))
    except OSError:
        environ["CONTENT_LENGTH"] = "1"  # So that Django tries to read, and fails in its turn.
    else:
        environ["CONTENT_LENGTH"] = str(len(received))
        environ["wsgi.input"] = io.BytesIO(received)


def _then_hear_out(response: Iterable[bytes], body: TimedBody) -> Iterator[bytes]:
    """Most senders read no answer until they have sent everything, so let them finish."""
    try:
        yield from response
    finally:
        getattr(response, "close", lambda: None)()
    with suppress(OSError):
        for _discarded in body.chunks(limits.MAX_DISCARDED_BYTES):
            pass
