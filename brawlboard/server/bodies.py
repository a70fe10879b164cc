"""Makes up for what Django and granian leave undone between them in reading a request's body."""

import io
from collections.abc import Iterable, Iterator
from typing import Any
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from brawlboard.core import limits
from brawlboard.core.pagestore import Headers

CHUNK_BYTES = 64 * 1024


class GuardedBodies:
    def __init__(self, application: WSGIApplication) -> None:
        self.application = application

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        stream = environ["wsgi.input"]
        if environ.get("CONTENT_LENGTH"):
            environ["wsgi.input"] = WholeBody(stream)
        elif "HTTP_TRANSFER_ENCODING" in environ:
            # Django would take a chunked body, which declares no length, to be empty.
            received = b"".join(_chunks(stream, limits.MAX_UPLOAD_BYTES + 1))
            environ["CONTENT_LENGTH"] = str(len(received))
            environ["wsgi.input"] = io.BytesIO(received)
        else:
            return self.application(environ, start_response)

        statuses = []

        def note_status(status: str, headers: Headers, *error: Any) -> Any:
            statuses.append(status[:3])
            return start_response(status, headers, *error)

        response = self.application(environ, note_status)
        return _then_hear_out(response, stream) if statuses == ["413"] else response


class WholeBody:
    """Raises for a body that ends early, as on bad wifi, so that half a form is never used."""

    def __init__(self, stream: InputStream) -> None:
        self._stream = stream
        self.readline = stream.readline

    def read(self, size: int) -> bytes:
        received = b"".join(_chunks(self._stream, size))
        if len(received) < size:
            raise ConnectionError("The request's body ended early.")
        return received


def _chunks(stream: InputStream, most: int) -> Iterator[bytes]:
    while most > 0 and (chunk := stream.read(min(most, CHUNK_BYTES))):
        most -= len(chunk)
        yield chunk


def _then_hear_out(response: Iterable[bytes], stream: InputStream) -> Iterator[bytes]:
    """Most senders read no answer until they have sent everything, so let them finish."""
    try:
        yield from response
    finally:
        getattr(response, "close", lambda: None)()
    for _discarded in _chunks(stream, limits.MAX_DISCARDED_BYTES):
        pass
