"""ASGI's messages, and how to put a request the way that Django's WSGI handler takes it."""

import io
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

from brawlboard.server.pagestore import Headers

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

UNPREFIXED = {"CONTENT_LENGTH", "CONTENT_TYPE"}


def environ_of(scope: Message) -> WSGIEnvironment:
    """The request without its body."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(),
    }
    for name, value in scope["headers"]:
        if b"_" in name:
            continue  # It could pass for a header that only the proxy may set.
        key, text = name.decode().upper().replace("-", "_"), value.decode("latin-1")
        if key not in UNPREFIXED:
            key = f"HTTP_{key}"
            if key in environ:
                text = f"{environ[key]}{'; ' if key == 'HTTP_COOKIE' else ','}{text}"
        environ[key] = text
    return environ


def start_message(status: int, headers: Headers) -> Message:
    # Django puts a space ahead of each cookie.
    encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": status, "headers": encoded}


def body_message(body: bytes, *, more: bool = False) -> Message:
    return {"type": "http.response.body", "body": body, "more_body": more}
