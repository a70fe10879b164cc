"""The arithmetic behind a rank, laid out so that a player can check it by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from brawlboard.core import figures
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
    return figures.percent(rate, 2)


def format_figure(figure: Fraction | float) -> str:
    """One that a format adds to the standings: a count, or a rate."""
    return figures.percent(figure, 1) if isinstance(figure, Fraction) else str(figure)
