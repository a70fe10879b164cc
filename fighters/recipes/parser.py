"""Reads recipe notation, and says which die is wrong when it cannot."""

import re
from functools import lru_cache

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from fighters.recipes.notation import (
    MAX_DICE,
    MAX_LENGTH,
    MAX_SIDES,
    SKILL_NAMES,
    SWING_RANGES,
    DieRecipe,
    Kind,
    Recipe,
)

_DIE = re.compile(r"([^()]*)\(([^()]*)\)([^()]*)")
_NUMBER = re.compile(r"[0-9]+")


class RecipeError(Refused):
    """A recipe that is refused. `index` counts dice from 0, and is None if no one die is wrong."""

    def __init__(self, cause: str, index: int | None = None, die: str = "") -> None:
        self.cause, self.index, self.die = cause, index, die
        if index is not None:
            where = {"number": index + 1, "die": die, "cause": cause}
            cause = _("Die %(number)d, “%(die)s”: %(cause)s") % where
        super().__init__(cause)


@lru_cache(maxsize=2048)
def parse_recipe(text: str) -> Recipe:
    """Read dice separated by white space. Empty text is the empty recipe."""
    if len(text) > MAX_LENGTH:
        raise RecipeError(
            _("A recipe may have at most %(most)d characters.") % {"most": MAX_LENGTH}
        )
    words = text.split()
    if len(words) > MAX_DICE:
        raise RecipeError(_("A recipe may have at most %(most)d dice.") % {"most": MAX_DICE})
    dice = []
    for index, word in enumerate(words):
        try:
            dice.append(parse_die(word))
        except RecipeError as error:
            raise RecipeError(error.cause, index, word) from None
    return Recipe(tuple(dice))


def parse_die(text: str) -> DieRecipe:
    body, skills = split_die(text)
    if body == "C":
        return DieRecipe(Kind.WILDCARD, (), skills)
    if "/" in body:
        return DieRecipe(Kind.OPTION, _option_sizes(body), skills)
    if "," in body:
        return DieRecipe(Kind.TWIN, _twin_halves(body), skills)
    side = _side(body)
    return DieRecipe(Kind.SWING if isinstance(side, str) else Kind.PLAIN, (side,), skills)


def split_die(text: str) -> tuple[str, frozenset[str]]:
    """What is between a die's brackets, and the skill codes on either side of them."""
    match = _DIE.fullmatch(text)
    if not match:
        raise RecipeError(
            _("Write each die in one pair of brackets, with spaces only between dice: (6) p(X).")
        )
    codes = match[1] + match[3]
    for code in codes:
        if code not in SKILL_NAMES:
            raise RecipeError(_("“%(code)s” is not a skill code.") % {"code": code})
        if codes.count(code) > 1:
            raise RecipeError(_("The skill code “%(code)s” is repeated.") % {"code": code})
    return match[2], frozenset(codes)


def _option_sizes(body: str) -> tuple[int | str, ...]:
    parts = body.split("/")
    if len(parts) != 2 or not all(_NUMBER.fullmatch(part) for part in parts):
        raise RecipeError(_("An Option die has two numbers, as in (4/8)."))
    return tuple(map(_side, parts))


def _twin_halves(body: str) -> tuple[int | str, ...]:
    parts = body.split(",")
    if len(parts) != 2:
        raise RecipeError(_("A twin has two halves, as in (6,6)."))
    first, second = map(_side, parts)
    if isinstance(first, str) and isinstance(second, str) and first != second:
        raise RecipeError(_("Two swing halves of a twin must have the same letter."))
    return first, second


def _side(text: str) -> int | str:
    if text in SWING_RANGES:
        return text
    if _NUMBER.fullmatch(text) and len(text) <= MAX_LENGTH and int(text) <= MAX_SIDES:
        return int(text)
    raise RecipeError(
        _("“%(text)s” is neither a size from 0 to %(most)d nor a swing letter (%(letters)s).")
        % {"text": text, "most": MAX_SIDES, "letters": " ".join(SWING_RANGES)}
    )
