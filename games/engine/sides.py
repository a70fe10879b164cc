"""One fighter's part of the table, and what it is worth."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from games.engine.dice import Die, Row, assemble
from games.engine.skills import Worth
from games.engine.specials import NO_SPECIAL, Special

WILDCARD_POINTS = 16


def worth(die: Die) -> Worth:
    base = WILDCARD_POINTS if die.shape.wildcard else die.size
    so_far = assemble(Worth, (base, 2 * base))
    for adjust in die.skills.worths:
        so_far = adjust(die, so_far)
    return so_far


class Side(NamedTuple):
    dice: Row
    captured: Row = ()
    special: Special = NO_SPECIAL

    @property
    def half_points(self) -> int:
        """Twice the score, which keeps the arithmetic in whole numbers."""
        total = 0
        for die in self.dice:
            total += worth(die).kept
        for die in self.captured:
            total += worth(die).captured
        return total

    @property
    def score(self) -> Fraction:
        """What this side would score if the round ended now."""
        return Fraction(self.half_points, 2)

    def holding(self, dice: Row) -> "Side":
        return Side(dice, self.captured, self.special)

    def steadied(self) -> "Side":
        """The same side with no die dizzy."""
        for die in self.dice:
            if die.dizzy:
                return self.holding(tuple(die._replace(dizzy=False) for die in self.dice))
        return self


Sides = tuple[Side, ...]


def with_side(sides: Sequence[Side], seat: int, side: Side) -> Sides:
    return (*sides[:seat], side, *sides[seat + 1 :])


def plain_number(score: Fraction) -> int | float:
    """A score for JSON or print. A half is exact as a float."""
    return score.numerator if score.denominator == 1 else float(score)
