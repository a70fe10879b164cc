import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def qr_code(url: str, label: str) -> SafeString:
    """Always dark on white, since many cameras cannot read the reverse."""
    image = segno.make_qr(url, error="m").svg_data_uri(light="#fff", omitsize=True)
    return format_html('<img class="qr-code" src="{}" alt="{}">', image, label)
