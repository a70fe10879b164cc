"""The pictures that anyone may take, and the desk's page for sharing an event."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from brawlboard.core.addresses import absolute_url
from brawlboard.core.errors import Refused
from tournaments.display.chat import chat_text
from tournaments.display.pictures import PICTURE_TYPES, drawn_stage, event_picture, font_warning
from tournaments.display.publishing.crawling import files_of
from tournaments.display.publishing.saving import as_zip
from tournaments.display.publishing.site import Site
from tournaments.display.queries.top_places import TopPlaces, top_of_event
from tournaments.models import Event, Series
from tournaments.shared.access import DeskRequest, desk_view, public_view
from tournaments.shared.pages import Reach, attachment, reach_of
from tournaments.shared.queries.events import Role


@public_view
def picture(request: HttpRequest, event: Event, what: str, kind: str) -> HttpResponse:
    return picture_response(event_picture(event, what, kind), kind)


def picture_response(content: bytes, kind: str) -> HttpResponse:
    policy = "default-src 'none'; style-src 'unsafe-inline'"  # An SVG carries its own styles.
    headers = {"Content-Security-Policy": policy}
    return HttpResponse(content, content_type=PICTURE_TYPES[kind], headers=headers)


@require_safe
@desk_view(Role.SCOREKEEPER)
def share(request: DeskRequest, event: Event) -> HttpResponse:
    context = {"event": event, "has_bracket": drawn_stage(event) is not None}
    context |= sharing(request, event, top_of_event(event))
    return render(request, "tournaments/display/share.html", context)


def sharing(request: HttpRequest, subject: Event | Series, top: TopPlaces) -> dict[str, object]:
    """A message outlives the venue's wifi, so it gives only an address that will too."""
    address = absolute_url(subject.get_absolute_url(), request)
    return {
        "top": top,
        "text": chat_text(top, address if reach_of(address) is Reach.LASTING else ""),
        "font_warning": font_warning(top.names),
    }


@require_safe
@desk_view(Role.SCOREKEEPER)
def site(request: DeskRequest, event: Event) -> HttpResponse:
    return site_download(request, event, "desk:share")


def site_download(request: HttpRequest, subject: Event | Series, back: str) -> HttpResponse:
    try:
        site = Site(subject, request.GET.get("url", ""))
    except Refused as refusal:
        messages.error(request, refusal.on_screen)
        return redirect(back, subject.slug)
    content = as_zip(files_of(site), site.key)
    return attachment(content, f"{subject.slug}-site.zip", "application/zip")
