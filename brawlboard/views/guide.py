"""The guide needs no account and no database, since it is wanted most when either is lost."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from brawlboard import guide


@require_safe
def page(request: HttpRequest, name: str = guide.FIRST_PAGE) -> HttpResponse:
    pages = guide.pages()
    if name not in pages:
        raise Http404
    return render(request, "guide.html", {"page": pages[name], "pages": pages.values()})


@require_safe
def picture(request: HttpRequest, name: str) -> HttpResponse:
    file = guide.pictures().get(name)
    if not file:
        raise Http404
    return HttpResponse(file.read_bytes(), content_type="image/png")
