"""Turns an SVG of our own into a PNG, with whichever of this computer's fonts has each letter."""

import io
import math
import subprocess
import sys
from collections.abc import Iterable
from functools import lru_cache
from html import escape

# resvg knows no "system-ui", so these name a face that each of Windows, macOS and Linux has.
SANS = (
    "'Segoe UI', 'Helvetica Neue', 'Noto Sans', Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
)
SERIF = f"'Palatino Linotype', Palatino, Georgia, 'Noto Serif', 'DejaVu Serif', {SANS}"

_DRAW = """
import sys, resvg_py
svg, zoom = sys.stdin.buffer.read().decode(), float(sys.argv[1])
sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg_string=svg, zoom=zoom))
"""
_IN_NO_FONT = "\U0010fffd"
_CELL, _CELLS_ACROSS = 48, 40


@lru_cache(maxsize=8)  # Most results change no picture, and any query string misses the page cache.
def as_png(svg: str, zoom: float = 1) -> bytes:
    """In a process of its own: resvg keeps Python's lock, so the whole hall would wait for it."""
    command = [sys.executable, "-P", "-c", _DRAW, str(zoom)]
    return subprocess.run(command, input=svg.encode(), stdout=subprocess.PIPE, check=True).stdout


def undrawable(texts: Iterable[str]) -> list[str]:
    """Those with a letter that no font here has: it comes out as one that no font could have."""
    from PIL import Image

    texts = list(texts)
    letters = [_IN_NO_FONT, *sorted({c for text in texts for c in text if c.isprintable()} - {" "})]
    rows = math.ceil(len(letters) / _CELLS_ACROSS)
    corners = [(i % _CELLS_ACROSS * _CELL, i // _CELLS_ACROSS * _CELL) for i in range(len(letters))]
    cells = "".join(
        f'<text x="{x + 16}" y="{y + 30}">{escape(letter)}</text>'
        for letter, (x, y) in zip(letters, corners, strict=True)
    )
    proof = as_png(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_CELL * _CELLS_ACROSS}" '
        f'height="{_CELL * rows}" font-size="16" font-family="{SANS}">{cells}</svg>'
    )
    image = Image.open(io.BytesIO(proof))
    drawn = [image.crop((x, y, x + _CELL, y + _CELL)).tobytes() for x, y in corners]
    missing = {letter for letter, cell in zip(letters, drawn, strict=True) if cell == drawn[0]}
    return [text for text in texts if not missing.isdisjoint(text)]
