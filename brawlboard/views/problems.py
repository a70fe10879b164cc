"""Says what went wrong: as a page, or as `{"detail": "why"}` to whoever asks for JSON."""

import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from brawlboard.storage.storage_errors import explain_storage_error, note_damage
from brawlboard.storage.trouble import Trouble, note_trouble


def problem(request: HttpRequest, status: HTTPStatus, title: str, detail: str) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"detail": detail}, status=status)
    # Without the request, so that the page needs nothing from a database that may be down.
    context = {"title": title, "detail": detail}
    is_storage = status == HTTPStatus.SERVICE_UNAVAILABLE
    page = render_to_string("server/problem.html", context | {"is_storage": is_storage})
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
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"detail": _("There is nothing at this address.")}, status=404)
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    # Storage can also fail in middleware, which `process_exception` never hears of.
    if response := storage_problem(request, sys.exception()):
        return response
    if wants_json(request):
        return JsonResponse({"detail": _("Something went wrong on the server.")}, status=500)
    return defaults.server_error(request)


def wants_json(request: HttpRequest) -> bool:
    preferred = request.get_preferred_type(["text/html", "application/json"])
    return request.path.startswith("/api/") or preferred == "application/json"
