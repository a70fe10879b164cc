"""What a public page needs for being published, or linked to from a chat."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.template import Context
from django.utils.translation import gettext as _

from brawlboard.core.addresses import absolute_url
from tournaments.display.publishing.site import Site, preview_picture
from tournaments.display.queries.top_places import day_of, summary_of
from tournaments.models import Event, Series

register = template.Library()
register.filter(day_of)


@register.filter
def can_open(request: HttpRequest, address: str) -> bool:
    """A published site has only some of the server's pages."""
    site = Site.of(request)
    return site is None or site.page_at(address) is not None


@register.inclusion_tag("tournaments/shared/_link_preview.html", takes_context=True)
def link_preview(context: Context, subject: Event | Series, *about: object) -> dict[str, Any]:
    """`about` is whom or what in the event the page shows. A private page has no preview."""
    request = context["request"]
    route = request.resolver_match
    if not (route and (hasattr(route.func, "is_cached") or route.view_name == "events:join")):
        return {}
    if isinstance(subject, Event):
        summary = summary_of(subject)
    else:
        summary = _("The season table, and each member's places, rating and head to head.")
    return {
        "title": " · ".join([*map(str, about), subject.name]),
        "summary": summary,
        "picture": _from_outside(request, preview_picture(subject)),
        "address": _from_outside(request, f"{request.path}?{request.GET.urlencode()}".rstrip("?")),
    }


def _from_outside(request: HttpRequest, address: str) -> str:
    """Previews need whole addresses, which a published site has only if it was told its own."""
    site = Site.of(request)
    if site is None:
        return absolute_url(address, request)
    page = site.page_at(address)
    return site.address + page.file if site.address and page else ""
