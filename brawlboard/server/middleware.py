"""What holds for every request: security headers, the size limit, and clear refusals."""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.db import DataError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict, UnreadablePostError
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from brawlboard.core import limits
from brawlboard.core.errors import Refused
from brawlboard.core.redaction import PRIVATE_LINK
from brawlboard.core.throttle import TooManyRequests
from brawlboard.core.uploads import BODY_ERROR, body_limit
from brawlboard.storage.trouble import Trouble, clear_trouble
from brawlboard.views.problems import bad_request, problem, storage_problem


class SecurityHeadersMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        if PRIVATE_LINK.search(request.path):
            response["X-Robots-Tag"] = "noindex"
        if _is_personal(request) or response.cookies:
            response.setdefault("Cache-Control", "private, no-store")
        return response


class BodyLimitMiddleware(MiddlewareMixin):
    """Refuses by the declared length, before anything reads the body. Django reads no further."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *arguments: object
    ) -> HttpResponse | None:
        limit = body_limit(view)
        if _declared_length(request) <= limit:
            return storage_problem(request, request.META.get(BODY_ERROR))
        detail = _("That is over the limit of %(size)d MB, so nothing was saved.")
        detail %= {"size": limit // limits.MEGABYTE}
        return problem(request, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _("Too large"), detail)


class NulMiddleware(MiddlewareMixin):
    """Nothing stored holds a NUL, and PostgreSQL fails when it is asked to look for one."""

    def process_request(self, request: HttpRequest) -> None:
        if "\0" in request.path:
            raise Http404
        if "%00" in (query := request.META.get("QUERY_STRING", "")):
            request.GET = QueryDict(query.replace("%00", ""))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """For a value in a body that no form has checked."""
        if isinstance(error, DataError) and "NUL" in str(error):
            return bad_request(request, error)
        return None


class RefusalMiddleware(MiddlewareMixin):
    """Explains a refusal that the view left uncaught, and a failure of the disk or database."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.method == "POST" and response.status_code < HTTPStatus.BAD_REQUEST:
            clear_trouble(Trouble.SAVE_FAILED)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, UnreadablePostError):
            detail = _("Only part of that arrived, so nothing was saved. Send it again.")
            return problem(request, HTTPStatus.REQUEST_TIMEOUT, _("Connection lost"), detail)
        if not isinstance(error, Refused):
            return storage_problem(request, error)
        response = problem(request, error.status, _("That could not be done"), str(error))
        if isinstance(error, TooManyRequests):
            response["Retry-After"] = error.retry_after
        return response


def _is_personal(request: HttpRequest) -> bool:
    return bool(
        PRIVATE_LINK.search(request.path)
        or "HTTP_AUTHORIZATION" in request.META
        or (hasattr(request, "session") and request.session.accessed)
    )


def _declared_length(request: HttpRequest) -> int:
    try:
        return int(request.META.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return 0
