"""The Print page, each sheet as it will come out, and the art on badges."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from brawlboard.core import limits
from brawlboard.core.addresses import absolute_url
from brawlboard.core.errors import NotAllowed, NotFound
from brawlboard.core.uploads import accepts_photos
from tournaments.models import Art, Event, Stage
from tournaments.paper.art import remove_art, set_fighter_art, set_player_art
from tournaments.paper.forms import ArtForm, PrintForm
from tournaments.paper.queries import Gallery
from tournaments.paper.sheets import SHEETS
from tournaments.paper.sheets.base import Sheet
from tournaments.shared.access import DeskRequest, desk_view
from tournaments.shared.forms import EVERYTHING
from tournaments.shared.pages import posted, reach_of, refusals_on
from tournaments.shared.queries.events import Role
from tournaments.shared.queries.players import find_entry
from tournaments.shared.queries.stages import stages_so_far

PAPER_COOKIE = "paper"
WIFI_COOKIE = "wifi"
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
    context = {"event": event, "sheets": sheets, **address_of(request)}
    return render(request, "tournaments/paper/print.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@desk_view(Role.SCOREKEEPER)
def preview(request: DeskRequest, event: Event, kind: str) -> HttpResponse:
    """The poster's form is posted, which keeps the wifi's password out of history and logs."""
    sheet, stages = _find_sheet(request, event, kind)
    is_posted = request.method == "POST"
    given = request.POST if is_posted else request.GET
    chosen = given.copy()
    if "wifi" not in given:  # So that printing this event's poster again keeps its first step.
        chosen.update(QueryDict(request.COOKIES.get(WIFI_COOKIE, "")))
    form = PrintForm(chosen, sheet, stages, usual_paper(request, event.timezone))
    context = {"event": event, "sheet": sheet, "form": form, **address_of(request)}
    if form.is_valid():
        job = form.job(event, context["site"])
        with refusals_on(form):
            pages = sheet.pages(job, form.cleaned_data.get("pages", EVERYTHING))
            context |= {"job": job, "pages": pages, **sheet.context(job)}
    paper = context["paper"] = form.cleaned_data.get("paper", "letter")
    response: HttpResponse
    if is_posted and form.is_valid():
        response = redirect("desk:sheet", event.slug, kind)  # The cookies carry what was chosen.
    else:
        response = render(request, "tournaments/paper/preview.html", context)
    if "paper" in given:
        response.set_cookie(PAPER_COOKIE, paper, max_age=A_YEAR, httponly=True, samesite="Lax")
    if "wifi" in given and "wifi" in form.fields and form.is_valid():
        wifi = urlencode({name: form.cleaned_data[name] for name in ("wifi", "wifi_password")})
        response.set_cookie(
            WIFI_COOKIE, wifi, max_age=A_YEAR, path=request.path, httponly=True, samesite="Lax"
        )
    return response


def _find_sheet(request: DeskRequest, event: Event, kind: str) -> tuple[Sheet, list[Stage]]:
    """With the stages that it can be printed for."""
    sheet = SHEETS.get(kind)
    if not sheet or not (stages := list(filter(sheet.suits, stages_so_far(event)))):
        raise NotFound(_("%s has no such sheet to print.") % event.name)
    if sheet.private and not request.is_organizer:
        raise NotAllowed(_("Only an organizer can print that."))
    return sheet, stages


def usual_paper(request: DeskRequest, zone: str) -> str:
    """The one last chosen on this computer, or else a guess from where the event is."""
    guess = "letter" if zone.startswith(LETTER_ZONES) else "a4"
    return request.COOKIES.get(PAPER_COOKIE, guess)


def address_of(request: DeskRequest) -> dict[str, Any]:
    site = absolute_url("/", request).removesuffix("/")
    return {"site": site, "reach": reach_of(site)}


@accepts_photos
@desk_view(Role.ORGANIZER)
def gallery(request: DeskRequest, event: Event) -> HttpResponse:
    form = ArtForm(event, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            art = _save(request, event, form.cleaned_data)
            messages.success(request, _("Saved the picture for %s.") % art)
            return redirect("desk:art", event.slug)
    context = {
        "event": event,
        "form": form,
        "entries": event.entries.all(),
        "pictures": Gallery(event).pictures,
    }
    return render(request, "tournaments/paper/art.html", context)


@require_safe
@desk_view(Role.SCOREKEEPER)
def picture(request: DeskRequest, event: Event, number: int) -> HttpResponse:
    art = event.art.filter(pk=number).first()
    if art is None:
        raise NotFound(_("That picture has been replaced or removed."))
    return HttpResponse(bytes(art.jpeg), content_type="image/jpeg")


@require_POST
@desk_view(Role.ORGANIZER)
def remove(request: DeskRequest, event: Event, number: int) -> HttpResponse:
    remove_art(event=event, art_id=number, by=request.user)
    messages.success(request, _("The picture is removed."))
    return redirect("desk:art", event.slug)


def _save(request: DeskRequest, event: Event, chosen: dict[str, Any]) -> Art:
    upload, by = chosen["picture"], request.user
    content, name = upload.read(limits.MAX_PHOTO_BYTES + 1), upload.name
    if fighter := chosen["fighter"]:
        return set_fighter_art(event=event, fighter=fighter, content=content, name=name, by=by)
    entry = find_entry(event, chosen["player"])
    return set_player_art(entry=entry, content=content, name=name, by=by)
