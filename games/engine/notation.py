"""Turns printed dice, and dice written with a size and a face, into dice on the table."""

import re
from functools import lru_cache

from brawlboard.core.i18n import gettext as _
from fighters.recipes import MAX_SIDES, SWING_RANGES, DieRecipe, Kind, parse_die, split_die
from games.engine.dice import FULL_DECK, WILDCARD, Die, Shape
from games.engine.errors import Unreadable
from games.engine.skills import skill_set

_LONGEST_DIE = 60
_PRESENT_SIZE = re.compile(r"=([0-9]+)")


@lru_cache(maxsize=4096)
def blank_die(printed: DieRecipe) -> Die:
    """A printed die at its smallest size, not yet rolled."""
    return Die.of(_smallest_shape(printed), skill_set(printed.skills))


def _smallest_shape(printed: DieRecipe) -> Shape:
    if printed.kind is Kind.WILDCARD:
        return WILDCARD
    sizes = tuple(SWING_RANGES[s][0] if isinstance(s, str) else s for s in printed.sides)
    if printed.kind is Kind.OPTION:
        return Shape((min(sizes),), options=sizes)
    return Shape(sizes, tuple(side if isinstance(side, str) else None for side in printed.sides))


def read_die(text: str, *, needs_face: bool = True) -> Die:
    """Read a die such as `(6):2`, `p(X=12):7`, `(4/8=8):3`, `(V=6,V=6):9` or `(C):13`."""
    if len(text) > _LONGEST_DIE:
        raise Unreadable(_("That is too long to be a die."))
    written, colon, face = text.strip().partition(":")
    body, _codes = split_die(written)
    die = blank_die(parse_die(_PRESENT_SIZE.sub("", written)))
    die = die.shaped(_present_shape(die.shape, body))
    if not colon and not needs_face:
        return die.showing(die.size)
    faces = FULL_DECK if die.shape.wildcard else range(die.floor, die.size + 1)
    if not (face.isascii() and face.isdigit()):
        raise Unreadable(_("Give the die's face after a colon, as in (6):2."))
    if int(face) not in faces:
        raise Unreadable(_("%(die)s cannot show %(face)s.") % {"die": die.label, "face": face})
    return die.showing(int(face))


def _present_shape(shape: Shape, body: str) -> Shape:
    halves = []
    for part, half, letter in zip(body.split(","), shape.halves, shape.letters, strict=True):
        _printed, equals, size = part.partition("=")
        if bool(equals) != bool(letter or shape.options) or (equals and not size.isdigit()):
            raise Unreadable(
                _("Swing and Option dice, and no others, need their size: (X=12) or (4/8=8).")
            )
        halves.append(int(size) if equals else half)
    if max(halves) > MAX_SIDES:
        raise Unreadable(_("A die may have at most %(most)d sides.") % {"most": MAX_SIDES})
    return shape._replace(halves=tuple(halves))


def read_row(text: str) -> tuple[Die, ...]:
    """Read dice separated by spaces: `(4):2 p(X=12):7`."""
    return tuple(map(read_die, text.split()))
