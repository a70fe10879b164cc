"""Answers requests for cached pages ahead of Django, which a hall of polling phones needs."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.handlers.wsgi import WSGIRequest
from django.db import Error as DatabaseFailure
from django.db import connection

from brawlboard.core.pagecache import PAGE_SENT, answer, key_of, pages
from brawlboard.core.pagestore import Headers, Page

BODY_HEADERS = {"content-length", "content-encoding"}


class CachedPagesFirst:
    """Sends a stored page with the very headers that Django's middleware first gave it."""

    def __init__(self, django: WSGIApplication) -> None:
        self.django = django

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET":
            return self.django(environ, start_response)

        request = WSGIRequest(environ.copy())  # A copy, since it rewrites the path in place.
        page = _ready_page(request)
        if page and page.sent_headers:
            status, headers, body = answer(page, request, page.sent_headers)
            start_response(f"{status.value} {status.phrase}", headers)
            return [body]

        def note_headers(status: str, headers: Headers, *error: Any) -> Any:
            if PAGE_SENT in environ and status.startswith(("200", "304")):
                _remember(environ[PAGE_SENT], headers)
            return start_response(status, headers, *error)

        return self.django(environ, note_headers)


def _ready_page(request: WSGIRequest) -> Page | None:
    key = key_of(request)
    known = pages.latest(key)
    if known is None:
        return None
    try:
        version = known.current_version()
    except DatabaseFailure:
        connection.close()  # Django will connect afresh, or explain why it cannot.
        return None
    return None if version is None else pages.ready(key, version)


def _remember(page: Page, headers: Headers) -> None:
    if not any(name.lower() == "set-cookie" for name, _ in headers):
        page.sent_headers = [item for item in headers if item[0].lower() not in BODY_HEADERS]
