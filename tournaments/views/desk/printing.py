"""The Print page, and each sheet as it will come out."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from brawlboard.core.addresses import absolute_url
from brawlboard.core.errors import NotAllowed, NotFound
from tournaments.forms.printing import PrintForm
from tournaments.models import Event, Stage
from tournaments.printing import SHEETS
from tournaments.printing.address import reach_of
from tournaments.printing.base import Sheet
from tournaments.printing.ranges import EVERYTHING
from tournaments.selectors.staff import Role
from tournaments.selectors.stage_pages import stages_so_far
from tournaments.views.access import DeskRequest, desk_view
from tournaments.views.helpers import refusals_on

PAPER_COOKIE = "paper"
A_YEAR = 365 * 24 * 60 * 60
LETTER_ZONES = ("America/", "US/", "Canada/", "Pacific/Honolulu", "UTC")


@require_safe
@desk_view(Role.SCOREKEEPER)
def index(request: DeskRequest, event: Event) -> HttpResponse:
    stages = stages_so_far(event)
    sheets = [
        sheet
        for sheet in SHEETS.values()
        if any(map(sheet.suits, stages)) and (request.is_organizer or not sheet.private)
    ]
    context = {"event": event, "sheets": sheets, **_address(request)}
    return render(request, "tournaments/print/index.html", context)


@require_safe
@desk_view(Role.SCOREKEEPER)
def preview(request: DeskRequest, event: Event, kind: str) -> HttpResponse:
    sheet, stages = _find_sheet(request, event, kind)
    form = PrintForm(request.GET, sheet, stages, _usual_paper(request, event))
    context = {"event": event, "sheet": sheet, "form": form, **_address(request)}
    if form.is_valid():
        job = form.job(event, context["site"])
        with refusals_on(form):
            pages = sheet.pages(job, form.cleaned_data.get("pages", EVERYTHING))
            context |= {"job": job, "pages": pages, **sheet.context(job)}
    paper = context["paper"] = form.cleaned_data.get("paper", "letter")
    response = render(request, "tournaments/print/preview.html", context)
    if "paper" in request.GET:
        response.set_cookie(PAPER_COOKIE, paper, max_age=A_YEAR, httponly=True, samesite="Lax")
    return response


def _find_sheet(request: DeskRequest, event: Event, kind: str) -> tuple[Sheet, list[Stage]]:
    """With the stages that it can be printed for."""
    sheet = SHEETS.get(kind)
    if not sheet or not (stages := list(filter(sheet.suits, stages_so_far(event)))):
        raise NotFound(_("%s has no such sheet to print.") % event.name)
    if sheet.private and not request.is_organizer:
        raise NotAllowed(_("Only an organizer can print that."))
    return sheet, stages


def _usual_paper(request: DeskRequest, event: Event) -> str:
    """The one last chosen on this computer, or else a guess from where the event is."""
    guess = "letter" if event.timezone.startswith(LETTER_ZONES) else "a4"
    return request.COOKIES.get(PAPER_COOKIE, guess)


def _address(request: DeskRequest) -> dict[str, Any]:
    site = absolute_url("/", request).removesuffix("/")
    return {"site": site, "reach": reach_of(site)}
