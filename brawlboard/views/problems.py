"""Says what went wrong: as a page, or as `{"detail": "why"}` to whoever asks for JSON."""

import re
import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from brawlboard.storage.storage_errors import explain_storage_error, note_damage
from brawlboard.storage.trouble import Trouble, note_trouble

KIOSK = re.compile(r"/(events|series)/[-\w]+/kiosk/")


def problem(request: HttpRequest, status: HTTPStatus, title: str, detail: str) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"detail": detail}, status=status)
    is_storage = status == HTTPStatus.SERVICE_UNAVAILABLE
    context = {"title": title, "detail": detail, "is_storage": is_storage}
    return _page(request, status, "server/problem.html", **context)


def _page(request: HttpRequest, status: int, template: str, **context: object) -> HttpResponse:
    """Drawn without the request, so that it needs nothing from a database that may be down."""
    kiosk = KIOSK.match(request.path)
    page = render_to_string(template, context | {"kiosk": kiosk and kiosk[0]})
    return HttpResponse(page, status=status)


def storage_problem(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    advice = explain_storage_error(error) if error else None
    if advice is None:
        return None
    note_damage(error)
    if request.method == "POST":
        note_trouble(Trouble.SAVE_FAILED, advice)
    return problem(request, HTTPStatus.SERVICE_UNAVAILABLE, _("The server needs attention"), advice)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"detail": _("The request could not be read.")}, status=400)
    return _page(request, 400, "400.html")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, 403, "403.html")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _page(request, 403, "403_csrf.html")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"detail": _("There is nothing at this address.")}, status=404)
    return _page(request, 404, "404.html")


def server_error(request: HttpRequest) -> HttpResponse:
    # Storage can also fail in middleware, which `process_exception` never hears of.
    if response := storage_problem(request, sys.exception()):
        return response
    if wants_json(request):
        return JsonResponse({"detail": _("Something went wrong on the server.")}, status=500)
    return _page(request, 500, "500.html")


def wants_json(request: HttpRequest) -> bool:
    preferred = request.get_preferred_type(["text/html", "application/json"])
    return request.path.startswith("/api/") or preferred == "application/json"
