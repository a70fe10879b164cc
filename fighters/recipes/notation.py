"""What a recipe is made of, and how it is printed."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from fighters.recipes.skills import SKILLS_IN_ACTING_ORDER

MAX_DICE = 20
MAX_LENGTH = 400
MAX_SIDES = 99
WILDCARD_SIZE = 20

SWING_RANGES: dict[str, range] = {
    "P": range(1, 31),
    "R": range(2, 17),
    "S": range(6, 21),
    "T": range(2, 13),
    "U": range(8, 31),
    "V": range(6, 13),
    "W": range(4, 13),
    "X": range(4, 21),
    "Y": range(1, 21),
    "Z": range(4, 31),
}

_PRINTED_FIRST = "+r`"
_PRINTED_AFTER = "!?&"  # After the brackets.
_PRINTED_BY_NAME = sorted(
    SKILLS_IN_ACTING_ORDER.keys() - {*_PRINTED_FIRST, *_PRINTED_AFTER},
    key=SKILLS_IN_ACTING_ORDER.__getitem__,
)
# Code to name, in the order in which codes are printed.
SKILL_NAMES: dict[str, str] = {
    code: SKILLS_IN_ACTING_ORDER[code]
    for code in (*_PRINTED_FIRST, *_PRINTED_BY_NAME, *_PRINTED_AFTER)
}


def with_codes(body: str, codes: Collection[str]) -> str:
    """Put a die's body in brackets, with each skill code on its usual side."""
    ordered = [code for code in SKILL_NAMES if code in codes]
    before = "".join(code for code in ordered if code not in _PRINTED_AFTER)
    after = "".join(code for code in ordered if code in _PRINTED_AFTER)
    return f"{before}({body}){after}"


class Kind(StrEnum):
    PLAIN = "plain"
    SWING = "swing"
    OPTION = "option"
    TWIN = "twin"
    WILDCARD = "wildcard"


@dataclass(frozen=True, slots=True)
class DieRecipe:
    """One printed die.

    `sides` holds numbers and swing letters: one for a plain or swing die, the two choices of an
    Option die, the two halves of a twin, and none for a Wildcard. `skills` holds codes.
    """

    kind: Kind
    sides: tuple[int | str, ...]
    skills: frozenset[str] = frozenset()

    @property
    def letter(self) -> str | None:
        """The swing letter of the die, or of its swing halves."""
        return next((side for side in self.sides if isinstance(side, str)), None)

    @property
    def body(self) -> str:
        """What stands between the brackets."""
        if self.kind is Kind.WILDCARD:
            return "C"
        return ("/" if self.kind is Kind.OPTION else ",").join(map(str, self.sides))

    @property
    def skill_names(self) -> tuple[str, ...]:
        return tuple(name for code, name in SKILL_NAMES.items() if code in self.skills)

    @property
    def sizes(self) -> tuple[int, ...]:
        """Every size at which the die can start a round, ascending. A twin's halves are added."""
        if self.kind is Kind.WILDCARD:
            return (WILDCARD_SIZE,)
        numbers = [side for side in self.sides if isinstance(side, int)]
        if self.kind is Kind.OPTION:
            return tuple(sorted(set(numbers)))
        if self.letter is None:
            return (sum(numbers),)
        swinging = len(self.sides) - len(numbers)
        return tuple(sum(numbers) + swinging * size for size in SWING_RANGES[self.letter])

    def __str__(self) -> str:
        return with_codes(self.body, self.skills)


@dataclass(frozen=True, slots=True)
class Recipe:
    """A fighter's dice in printed order. A fighter who copies the opponent has none."""

    dice: tuple[DieRecipe, ...] = ()

    @property
    def letters(self) -> tuple[str, ...]:
        """The swing letters used, each once, in order of appearance."""
        return tuple(dict.fromkeys(die.letter for die in self.dice if die.letter))

    @property
    def skill_names(self) -> tuple[str, ...]:
        return tuple(sorted({name for die in self.dice for name in die.skill_names}))

    def __str__(self) -> str:
        return " ".join(map(str, self.dice))
