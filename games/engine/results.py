"""How a round came out."""

from fractions import Fraction
from typing import NamedTuple

from games.engine.reading import Json
from games.engine.sides import plain_number


class Total(NamedTuple):
    """What one seat has to show for a whole match."""

    seat: int
    wins: int
    points: Fraction


class RoundResult(NamedTuple):
    half_points: tuple[int, ...]
    winner: int | None  # None for a tie.
    surrendered: int | None = None  # The seat that gave up. The scores are as they then stood.

    @property
    def scores(self) -> tuple[Fraction, ...]:
        return tuple(Fraction(halves, 2) for halves in self.half_points)

    def as_json(self) -> Json:
        written: Json = {"scores": list(map(plain_number, self.scores)), "winner": self.winner}
        if self.surrendered is not None:
            written["surrendered"] = self.surrendered
        return written
