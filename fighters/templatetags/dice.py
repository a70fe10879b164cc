"""Template tags that draw dice. docs/style-guide.md lists them."""

import re

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from fighters import drawing
from fighters.recipes import SKILL_NAMES, RecipeError, split_die

register = template.Library()

_PRESENT_SIZE = re.compile(r"[^,=]+=")


@register.simple_tag
def recipe_dice(recipe: object, size: str = "") -> SafeString:
    """Draw a recipe, or any dice separated by spaces. `size` may be "small" or "large"."""
    dice = str(recipe or "").split()
    if not dice:
        return SafeString()
    return format_html(
        '<span class="dice{}">{}</span>',
        f" dice--{size}" if size else "",
        mark_safe("".join(map(die, dice))),
    )


@register.simple_tag
def die(notation: object, face: int | str | None = None) -> SafeString:
    """Draw one die, such as `p(20)` or `(X=12):7`. With a face, its size goes underneath."""
    written, _colon, written_face = str(notation).partition(":")
    shown = written_face if face is None or face == "" else str(face)
    try:
        body, skills = split_die(written)
    except RecipeError:
        return format_html("<code>{}</code>", notation)
    sides = _PRESENT_SIZE.sub("", body)
    codes = [code for code in SKILL_NAMES if code in skills]
    label = " ".join([*(SKILL_NAMES[code] for code in codes), _name(sides)])
    if shown:
        label = _("%(die)s showing %(face)s") % {"die": label, "face": shown}
    svg = drawing.draw_die(
        _shape(sides),
        shown or sides,
        label=label,
        codes="".join(codes),
        caption=_caption(body, sides) if shown else "",
    )
    return mark_safe(svg)


def _shape(sides: str) -> drawing.Shape:
    if sides.isdecimal():
        return drawing.shape_for_size(int(sides))
    if "," in sides:
        return drawing.TWIN
    if "/" in sides:
        return drawing.OPTION
    return drawing.CARD if sides == "C" else drawing.SWING


def _name(sides: str) -> str:
    names = {
        drawing.TWIN: _("twin %(sides)s"),
        drawing.OPTION: _("option %(sides)s"),
        drawing.SWING: _("%(sides)s swing"),
    }
    if sides == "C":
        return _("Wildcard")
    return names.get(_shape(sides), _("d%(sides)s")) % {"sides": sides}


def _caption(body: str, sides: str) -> str:
    if body == "C":
        return _("card")
    is_single_swing = body[:1].isalpha() and "," not in body
    return body if is_single_swing else _("d%(sides)s") % {"sides": sides}
