"""The tag that every form about an event starts with. It is built in, so needs no loading."""

from django import template
from django.template import Context
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from tournaments.codes import new_token

register = template.Library()


@register.simple_tag(takes_context=True)
def once(context: Context, seen_version: int | None = None, *, csrf: bool = True) -> str:
    """A one-time key, and the version of what the form shows. A private link needs no `csrf`."""
    hidden = '<input type="hidden" name="{}" value="{}">'
    return format_html(
        "{}{}{}",
        CsrfTokenNode().render(context) if csrf else "",
        format_html(hidden, "key", new_token()),
        "" if seen_version is None else format_html(hidden, "seen_version", seen_version),
    )
