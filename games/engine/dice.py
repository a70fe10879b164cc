"""A die on the table: its shape, its skills and the number that it shows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from fighters.recipes import SWING_RANGES, WILDCARD_SIZE, Kind, with_codes

if TYPE_CHECKING:
    from games.engine.skills import SkillSet

HIGHEST_RANK = 13
FULL_DECK = (*(rank for rank in range(1, HIGHEST_RANK + 1) for _suit in range(4)), 20, 20)

# Makes a named tuple from all its fields in half the usual time, for what every move makes.
assemble = tuple.__new__


class Shape(NamedTuple):
    """A die's kind and present size. All but a twin have one entry in `halves` and `letters`."""

    halves: tuple[int, ...]
    letters: tuple[str | None, ...] = (None,)
    options: tuple[int, ...] = ()
    wildcard: bool = False

    @property
    def kind(self) -> Kind:
        if self.wildcard:
            return Kind.WILDCARD
        if self.options:
            return Kind.OPTION
        if len(self.halves) == 2:
            return Kind.TWIN
        return Kind.SWING if self.letter else Kind.PLAIN

    @property
    def letter(self) -> str | None:
        return self.letters[0] or self.letters[-1]

    @property
    def picks(self) -> Sequence[int]:
        """The sizes that an owner may pick: none for a die of fixed size."""
        letter = self.letter
        return SWING_RANGES[letter] if letter else self.options

    def picked(self, size: int) -> Shape:
        """This Option die at `size`, or this swing die with each swing half at `size`."""
        if len(self.halves) == 1:
            return Shape((size,), self.letters, self.options)
        pairs = zip(self.halves, self.letters, strict=True)
        return Shape(tuple(size if letter else half for half, letter in pairs), self.letters)

    def split(self) -> tuple[Shape, Shape]:
        """Two shapes that share this one's sides, the larger first."""
        first = ((self.halves[0] + 1) // 2, *(half // 2 for half in self.halves[1:]))
        rest = tuple(half - taken for half, taken in zip(self.halves, first, strict=True))
        return self._replace(halves=first), self._replace(halves=rest)

    @property
    def printed(self) -> str:
        """What a recipe has between the brackets, which shows no picked size."""
        if self.wildcard:
            return "C"
        if self.options:
            return "/".join(map(str, self.options))
        pairs = zip(self.halves, self.letters, strict=True)
        return ",".join(letter or str(half) for half, letter in pairs)

    def __str__(self) -> str:
        if self.wildcard:
            return "C"
        if self.options:
            return f"{self.printed}={self.halves[0]}"
        pairs = zip(self.halves, self.letters, strict=True)
        return ",".join(f"{letter}={half}" if letter else str(half) for half, letter in pairs)


WILDCARD = Shape((WILDCARD_SIZE,), wildcard=True)


class Die(NamedTuple):
    """Make one with `Die.of` or `read_die`, which work out `size` and `floor` from the shape."""

    value: int
    size: int
    floor: int
    shape: Shape
    skills: SkillSet
    dizzy: bool = False
    tried_by: tuple[int, ...] = ()  # Of a captured die: the seats that have tried to steal it.

    @staticmethod
    def of(shape: Shape, skills: SkillSet, value: int = 0, *, dizzy: bool = False) -> Die:
        halves = shape.halves
        return Die(value, sum(halves), len(halves) - halves.count(0), shape, skills, dizzy)

    def showing(self, value: int) -> Die:
        _old, size, floor, shape, skills, dizzy, tried_by = self
        return assemble(Die, (value, size, floor, shape, skills, dizzy, tried_by))

    def shaped(self, shape: Shape) -> Die:
        return Die.of(shape, self.skills, self.value, dizzy=self.dizzy)

    def picked(self, size: int) -> Die:
        return self.shaped(self.shape.picked(size))

    def gaining(self, code: str) -> Die:
        return self._replace(skills=self.skills.plus(code))

    def losing(self, *codes: str) -> Die:
        return self._replace(skills=self.skills.minus(*codes))

    @property
    def lower_values(self) -> range:
        """What the die can be turned down to. No card lies between a king and a joker."""
        stop = min(self.value, HIGHEST_RANK + 1) if self.shape.wildcard else self.value
        return range(self.floor, stop)

    @property
    def label(self) -> str:
        """The die in notation, without its face: `p(X=12)`."""
        return with_codes(str(self.shape), self.skills.codes)

    @property
    def printed(self) -> str:
        """The die as a recipe has it: `p(X)`."""
        return with_codes(self.shape.printed, self.skills.codes)

    def __str__(self) -> str:
        return f"{self.label}:{self.value}"

    def __repr__(self) -> str:
        return f"<Die {self}>"


Row = tuple[Die, ...]


def replaced(row: Row, index: int, die: Die) -> Row:
    return (*row[:index], die, *row[index + 1 :])
