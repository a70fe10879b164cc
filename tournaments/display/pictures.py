"""The podium and the bracket as pictures that stand alone, in SVG or PNG."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from brawlboard.core.errors import NotFound
from tournaments.display.queries.bracket import Drawing, draw_bracket, shorten, told_apart
from tournaments.display.queries.pairings import Pairings
from tournaments.display.queries.top_places import TopPlaces, some_of, top_of_event
from tournaments.files.drawings import SANS, SERIF, as_png, undrawable
from tournaments.formats.brackets.layout import A_SCROLLING_SCREEN, Fit
from tournaments.models import Event, Stage
from tournaments.shared.queries.stages import StagePage, stages_with

PICTURE_TYPES = {"svg": "image/svg+xml", "png": "image/png"}
PICTURES = ("podium", "bracket")

# The centre and the top of each step, by rank, in the 1200 by 630 that link previews want.
STEPS = {1: (600, 400), 2: (230, 450), 3: (970, 490)}
STEP_WIDTH, NAMES_ON_A_STEP = 350, 4

UNCUT = Fit(rows=64, columns=16)
MARGIN, HEADER, SHEET_TITLE = 32, 130, 44
MOST_PIXELS = 16_000_000  # Chats shrink anything larger, and its names with it.

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class TextLine:
    y: int
    size: int
    text: str
    is_name: bool = True


@dataclass(frozen=True)
class PodiumStep:
    rank: int
    x: int
    y: int
    lines: list[TextLine]


def event_picture(event: Event, what: str, kind: str) -> bytes:
    if what not in PICTURES or kind not in PICTURE_TYPES:
        raise NotFound(_("The podium and the bracket come as png or svg."))
    top = top_of_event(event)
    if what == "podium":
        return podium(top, kind)
    if (stage := drawn_stage(event)) is None:
        raise NotFound(_("%s has no bracket to draw.") % event.name)
    return _bracket(top, Pairings(stage), kind)


def drawn_stage(event: Event) -> Stage | None:
    """The latest bracket that has been paired."""
    return next((s for s in reversed(stages_with(event, StagePage.BRACKET)) if s.started), None)


def podium(top: TopPlaces, kind: str) -> bytes:
    if kind not in PICTURE_TYPES:
        raise NotFound(_("The podium comes as png or svg."))
    context = {
        "top": top,
        "title": _fitted(top.name, 125, 1100, 56, 30),
        "about": shorten(top.about, 80),
        "steps": [_step(top, rank) for rank in STEPS if top.holders(rank)],
        "summary": "; ".join(
            f"{rank}: {some_of([place.name for place in top.holders(rank)])}"
            for rank in STEPS
            if top.holders(rank)
        ),
    }
    svg = _drawn("podium", context)
    return svg.encode() if kind == "svg" else as_png(svg)


def font_warning(names: list[str]) -> str:
    """Empty if a PNG can show them all."""
    if not (lacking := undrawable(names)):
        return ""
    problem = _(
        "This computer has no font for some letters of %s, so a PNG cannot show them. "
        "An SVG uses the fonts of whoever opens it."
    )
    return problem % some_of(lacking)


def _step(top: TopPlaces, rank: int) -> PodiumStep:
    (x, y), holders = STEPS[rank], top.holders(rank)
    if len(holders) == 1:
        name = _on_one_line_or_two(holders[0].name, y - 56, 52 if rank == 1 else 40)
        return PodiumStep(
            rank, x, y, [*name, TextLine(y - 20, 20, shorten(holders[0].detail, 32), False)]
        )
    shown = holders if len(holders) <= NAMES_ON_A_STEP else holders[: NAMES_ON_A_STEP - 1]
    names = list(told_apart({n: place.name for n, place in enumerate(shown, 1)}, 23).values())
    if len(shown) < len(holders):
        names.append(_("and %d more") % (len(holders) - len(shown)))
    lines = [TextLine(y - 20 - 38 * up, 25, name) for up, name in enumerate(reversed(names))]
    return PodiumStep(rank, x, y, lines[::-1])


def _on_one_line_or_two(name: str, y: int, largest: int) -> list[TextLine]:
    whole = _fitted(name, y, STEP_WIDTH, largest, 20)
    if whole.size >= 28:
        return [whole]
    middle = len(name) // 2
    gaps = [gap.end() for gap in re.finditer(r"[ -]", name) if abs(gap.end() - middle) < middle / 2]
    cut = min(gaps, key=lambda gap: abs(gap - middle), default=middle)
    halves = [_fitted(half.strip(), y, STEP_WIDTH, 28, 20) for half in (name[:cut], name[cut:])]
    size = min(half.size for half in halves)
    return [TextLine(y - 32, size, halves[0].text), TextLine(y, size, halves[1].text)]


def _fitted(text: str, y: int, width: int, largest: int, smallest: int) -> TextLine:
    """As large as fits, and shortened only if it is too long at its smallest."""
    for size in range(largest, smallest - 1, -2):
        if (shown := shorten(text, width / (0.6 * size))) == text:
            break
    return TextLine(y, size, shown)


def _bracket(top: TopPlaces, pairings: Pairings, kind: str) -> bytes:
    drawings = draw_bracket(pairings, fit=UNCUT, live=False)
    width, height = _size_of(drawings)
    if kind == "png" and width * height > MOST_PIXELS:
        sheets = draw_bracket(pairings, fit=A_SCROLLING_SCREEN, live=False)
        drawings = [each for each in sheets if each.ends_its_side]
        width, height = _size_of(drawings)
    tops = accumulate((SHEET_TITLE + each.height + MARGIN for each in drawings), initial=HEADER)
    context = {
        "top": top,
        "title": _fitted(top.name, 52, width - 2 * MARGIN, 34, 18),
        "about": _fitted(f"{top.state} · {top.about}", 84, width - 2 * MARGIN, 16, 12),
        "width": width,
        "height": height,
        "sheets": list(zip(drawings, tops, strict=False)),
        "style": _bracket_style(),
    }
    svg = _drawn("bracket", context)
    if kind == "svg":
        return svg.encode()
    return as_png(svg, zoom=max(1, min(2, (MOST_PIXELS / (width * height)) ** 0.5)))


def _size_of(drawings: list[Drawing]) -> tuple[int, int]:
    width = max([640, *(each.width for each in drawings)]) + 2 * MARGIN
    return width, HEADER + sum(SHEET_TITLE + each.height + MARGIN for each in drawings)


def _drawn(template: str, context: dict[str, object]) -> str:
    context |= {"look": _look()}
    svg = render_to_string(f"tournaments/display/pictures/{template}.svg", context)
    return NOT_IN_XML.sub("", svg).strip()


def _stylesheet(name: str) -> str:
    return Path(str(finders.find(f"css/{name}.css"))).read_text(encoding="utf-8")


@cache
def _look() -> dict[str, str]:
    """The light theme's tokens, which come first in their sheet, with fonts that a PNG can use."""
    tokens = dict(reversed(re.findall(r"--([\w-]+): (#\w+);", _stylesheet("base-tokens"))))
    tokens |= {"font-body": SANS, "font-display": SERIF}
    return {name.replace("-", "_"): value for name, value in tokens.items()}


@cache
def _bracket_style() -> str:
    """The page's own rules, with their variables filled in, since resvg knows none."""
    rules = "\n".join(re.findall(r"^\.bracket[^{]*\{[^}]*\}", _stylesheet("bracket"), re.MULTILINE))
    return re.sub(r"var\(--([\w-]+)\)", lambda name: _look()[name[1].replace("-", "_")], rules)
