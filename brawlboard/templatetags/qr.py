from functools import lru_cache

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def qr_code(url: str, label: str) -> SafeString:
    """Drawn in the page itself, since a browser sets up a whole document for each SVG image."""
    opening = format_html('<svg role="img" aria-label="{}"', label)
    return SafeString(_drawing(url).replace("<svg", opening, 1))


@lru_cache(maxsize=1000)
def _drawing(url: str) -> str:
    """Always dark on white, since many cameras cannot read the reverse."""
    code = segno.make_qr(url, error="m", encoding="utf-8")  # Or a wifi's é would go as Latin-1.
    return code.svg_inline(light="#fff", omitsize=True, svgclass="qr-code", lineclass=None)
