"""Small pieces that an event's pages share."""

from typing import Any

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.codes import in_groups
from tournaments.models import Entry, Event
from tournaments.models.matches import ResultFields

register = template.Library()
register.filter("in_groups", in_groups)
register.filter("translated", gettext)

_TONES = {"confirmed": "good", "pending": "warn", "disputed": "bad", "open": "info"}
_CHECKS = {
    "sequence": ("✓", _("Sequence checked")),
    "scores": ("✓✓", _("Scores checked")),
    "replay": ("✓✓✓", _("Replay checked")),
}


@register.filter
def label_in(entry: Entry | None, event: Event) -> str:
    return event.label(entry) if entry else ""


@register.simple_tag
def status_pill(match: ResultFields) -> SafeString:
    tone = _TONES.get(match.status, "plain")
    return format_html('<span class="pill pill--{}">{}</span>', tone, match.get_status_display())


@register.simple_tag
def check_mark(match: ResultFields) -> SafeString:
    """Says which of the three checks a result passed."""
    if not match.depth:
        return SafeString()
    ticks, label = _CHECKS[match.depth]
    if match.scores and match.depth == "sequence":
        label = _("Sequence checked, scores not checked")
    mark = '<span class="check-mark"><span aria-hidden="true">{}</span> {}</span>'
    return format_html(mark, ticks, label)


@register.simple_tag(takes_context=True)
def tab(context: Context, route: str, label: str, *arguments: Any, exact: bool = False) -> str:
    """A link in a row of tabs, which is current on its own page and those below it."""
    address, here = reverse(route, args=arguments), context["request"].path
    is_current = here == address or (not exact and here.startswith(address))
    current = SafeString(' aria-current="page"' if is_current else "")
    return format_html('<a href="{}"{}>{}</a>', address, current, label)
