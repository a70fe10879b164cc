"""Caches public pages by the version of what they show.

Each process keeps its own pages, but asks the database for the version on every request, so it
sees every other process's writes.
"""

import copy
import gzip
import hashlib
import re
import time
from collections.abc import Callable, Hashable
from functools import lru_cache, partial, wraps
from http import HTTPStatus
from typing import Any, TypeGuard

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.utils.cache import patch_vary_headers
from django.utils.translation import get_language_from_request

from brawlboard.core import limits
from brawlboard.server.pagestore import Headers, Page, PageStore

View = Callable[..., HttpResponseBase]

PAGE_SENT = "brawlboard.page"  # Where the WSGI environment holds the page being sent.
ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")

pages = PageStore(max_pages=limits.MAX_CACHED_PAGES, max_bytes=limits.MAX_CACHED_BYTES)


def cached_by_version(version_of: Callable[..., str | None]) -> Callable[[View], View]:
    """Render a view once for each version, as a stranger sees it, and give that to everyone.

    `version_of` takes the URL's keyword arguments and must be cheap. Its answer must change
    whenever the page would, and None sends the request on to the view. Once a page is stored it
    is sent without running any other decorator, so the view must be open to all.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def cached_view(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            version = version_of(**kwargs) if request.method in {"GET", "HEAD"} else None
            if version is None:
                return view(request, **kwargs)

            key = key_of(request)
            with pages.ready_or_turn(key, version) as page:
                if page is None:
                    # Read again, since more may have been written while we waited our turn.
                    as_of, version = time.perf_counter(), version_of(**kwargs)
                    response = _render_for_a_stranger(view, request, kwargs)
                    if version is None or not _is_for_everyone(response, request):
                        pages.discard(key)
                        return response
                    page = _page_of(response, version, _question(version_of, **kwargs), as_of)
                    pages.put(key, page)

            request.META[PAGE_SENT] = page
            status, headers, body = answer(page, request, page.headers)
            return HttpResponse(body, status=status, headers=dict(headers))

        vars(cached_view)["is_cached"] = True  # For the gateway, ahead of Django.
        return cached_view

    return decorate


def key_of(request: HttpRequest) -> Hashable:
    parts = (
        request.scheme,
        request.META.get("HTTP_HOST"),
        request.path,
        request.META.get("QUERY_STRING"),
        get_language_from_request(request),
        request.META.get("HTTP_HX_REQUEST"),
        request.META.get("HTTP_HX_TARGET"),
    )
    # A digest, so that a long query takes no more room than a short one.
    return hashlib.blake2b(ascii(parts).encode(), digest_size=16).digest()


def answer(page: Page, request: HttpRequest, headers: Headers) -> tuple[HTTPStatus, Headers, bytes]:
    """The status, headers and body that this request should get for `page`."""
    if page.etag.removeprefix("W/") in request.META.get("HTTP_IF_NONE_MATCH", ""):
        return HTTPStatus.NOT_MODIFIED, headers, b""
    body = page.body
    if ACCEPTS_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        body, headers = page.gzipped, [*headers, ("Content-Encoding", "gzip")]
    return HTTPStatus.OK, [*headers, ("Content-Length", str(len(body)))], body


@lru_cache(maxsize=limits.MAX_CACHED_PAGES)
def _question(version_of: Callable[..., str | None], **kwargs: Any) -> Callable[[], str | None]:
    """One object for all of an event's pages, so that their polls can share an answer."""
    return partial(version_of, **kwargs)


def _render_for_a_stranger(
    view: View, request: HttpRequest, kwargs: dict[str, Any]
) -> HttpResponseBase:
    stranger = copy.copy(request)
    stranger.user = AnonymousUser()
    stranger.COOKIES = {}
    vars(stranger).pop("_messages", None)  # They wait for the sender's next page of their own.
    response = view(stranger, **kwargs)
    return response.render() if isinstance(response, SimpleTemplateResponse) else response


def _is_for_everyone(response: HttpResponseBase, request: HttpRequest) -> TypeGuard[HttpResponse]:
    return (
        isinstance(response, HttpResponse)
        and response.status_code == HTTPStatus.OK
        and not response.cookies
        and not re.search("private|no-store", response.get("Cache-Control", ""))
        and not request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
        and not (hasattr(request, "session") and request.session.accessed)
    )


def _page_of(
    response: HttpResponse, version: str, current_version: Callable[[], str | None], as_of: float
) -> Page:
    body = response.content
    # The body is in the tag, so that a new release's pages replace those that phones hold.
    etag = f'W/"{hashlib.blake2b(version.encode() + body, digest_size=12).hexdigest()}"'
    response["ETag"] = etag
    response["Cache-Control"] = "no-cache"  # Keep it, but ask before each use.
    patch_vary_headers(response, ["Accept-Encoding", "HX-Request", "HX-Target"])
    del response["Content-Length"]
    return Page(
        version=version,
        current_version=current_version,
        as_of=as_of,
        etag=etag,
        body=body,
        gzipped=gzip.compress(body, compresslevel=5, mtime=0),
        headers=list(response.items()),
    )
