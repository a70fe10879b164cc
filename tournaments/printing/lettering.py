"""Chooses a size of type at which a name fits its box, so that no script has to measure it."""

import unicodedata
from bisect import bisect_left

# The longest text, in ems, that each step in print.css has room for, with slack for wrapping.
_ROOM = (7, 9.5, 15, 32, 62, 105)


def fit_step(text: str) -> int:
    """From 0 for the largest type to 6 for the smallest."""
    return bisect_left(_ROOM, sum(map(_width, text)))


def _width(letter: str) -> float:
    """A generous guess, in ems of bold type."""
    category = unicodedata.category(letter)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So":
        return 1.3
    if unicodedata.east_asian_width(letter) in ("W", "F") or letter in "MWmw@%":
        return 1.05
    if letter in " fijlrtI.,'’-":
        return 0.38
    return 0.6 if letter.isascii() and not letter.isupper() else 0.78
