"""The page of the site's Rules that says how each format is played."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.formats import FORMATS


@require_safe
def formats(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/display/formats.html", {"formats": FORMATS.values()})
