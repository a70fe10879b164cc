"""Draws a die as SVG, with the outline of the real die nearest to its size."""

from dataclasses import dataclass
from html import escape

WIDTH = 48
CAPTION_HEIGHT = 13


@dataclass(frozen=True, slots=True)
class Shape:
    name: str
    outline: str
    facets: str
    middle: float = 24  # The height at which a number looks centred.
    room: float = 30  # The width that a number may take.


_CIRCLE = "M24 4a20 20 0 1 0 .01 0z"
_INNER_CIRCLE = "M24 8a16 16 0 1 0 .01 0z"

SWING = Shape("swing", _CIRCLE, _INNER_CIRCLE)
OPTION = Shape("option", "M12 7h24l9 17-9 17H12L3 24z", "M14 10h20l7 14-7 14H14L7 24z", room=36)
TWIN = Shape("twin", "M4 5h29v7h11v31H15v-7H4z", "M4 5h29v7H15v24H4z", room=36)
CARD = Shape("card", "M11 4h26v40H11z", "M13 6h22v36H13z", room=22)
LARGEST = Shape(
    "d30",
    "M24 4l12 4 7 10v12l-7 10-12 4-12-4-7-10V18l7-10z",
    "M24 7l17 17-17 17L7 24z",
)
# Each shape, with the largest size that it stands for.
_BY_SIZE = (
    (2, Shape("coin", "M24 7a17 17 0 1 0 .01 0z", "M24 9a15 15 0 1 0 .01 0z", room=24)),
    (4, Shape("d4", "M24 6l21 35H3z", "M24 10l17 29H7z", middle=29, room=20)),
    (6, Shape("d6", "M8 8h32v32H8z", "M10 10h28v28H10z")),
    (8, Shape("d8", "M24 4l20 20-20 20L4 24z", "M24 4l15 28H9z", room=24)),
    (10, Shape("d10", "M24 4l20 17v9L24 43 4 30v-9z", "M24 4l14 26-14 8-14-8z", 25, 24)),
    (12, Shape("d12", "M24 4l20 15-8 24H12L4 19z", "M24 10l14 11-5 17H15l-5-17z", 25, 26)),
    (20, Shape("d20", "M24 3l18 10v22L24 45 6 35V13z", "M24 6l17 29H7zM6 13l18-7 18 7", 25, 28)),
)


def shape_for_size(size: int) -> Shape:
    return next((shape for largest, shape in _BY_SIZE if size <= largest), LARGEST)


def draw_die(shape: Shape, text: str, *, label: str, codes: str = "", caption: str = "") -> str:
    """A die showing `text`, with skill codes on a tag at the top and a caption underneath."""
    height = WIDTH + (CAPTION_HEIGHT if caption else 0)
    size = _fit(text, shape.room, largest=19)
    parts = [
        f'<path class="die__body" d="{shape.outline}"/>',
        f'<path class="die__facet" d="{shape.facets}"/>',
        _text(text, x=24, y=shape.middle + size * 0.36, size=size),
    ]
    if codes:
        parts.append(_skill_tag(codes))
    if caption:
        size = _fit(caption, WIDTH, largest=12)
        parts.append(_text(caption, x=24, y=height - 2, size=size, css="die__caption"))
    return (
        f'<svg class="die die--{shape.name}" viewBox="0 0 {WIDTH} {height}" role="img">'
        f"<title>{escape(label)}</title>{''.join(parts)}</svg>"
    )


def _skill_tag(codes: str) -> str:
    size = _fit(codes, WIDTH - 6, largest=14)
    width = round(size * 0.62 * len(codes) + 6)
    plate = f'<rect class="die__tag" y="-1" width="{width}" height="16" rx="5"/>'
    return plate + _text(codes, x=width / 2, y=11, size=size, css="die__codes")


def _fit(text: str, room: float, *, largest: float) -> float:
    """The font size at which text fits, taking a character to be 0.6 of it wide."""
    return min(largest, room / (0.6 * max(len(text), 1)))


def _text(text: str, *, x: float, y: float, size: float, css: str = "") -> str:
    css_class = f' class="{css}"' if css else ""
    return f'<text{css_class} x="{x:g}" y="{y:.0f}" font-size="{size:.0f}">{escape(text)}</text>'
