"""The arithmetic behind a rank, laid out so that a player can check it by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from tournaments.formats.history import Badge


@dataclass(frozen=True, slots=True)
class Term:
    """What one opponent adds to a figure."""

    opponent: Badge
    arithmetic: str


@dataclass(frozen=True, slots=True)
class Working:
    label: str
    definition: str
    arithmetic: str
    terms: Sequence[Term] = ()


def percent(rate: Fraction | int) -> str:
    """Two places, rounding half up."""
    whole, hundredths = divmod(int(rate * 10_000 + Fraction(1, 2)), 100)
    return f"{whole}.{hundredths:02}%"
