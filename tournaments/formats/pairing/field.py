"""All that Swiss pairing needs to know about the players."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

BYE = -1
"""The opponent of whoever sits out. With it, every field is even."""

Pair = tuple[int, int]


@dataclass(frozen=True)
class Field:
    points: Mapping[int, int]
    """Everyone to be paired, by badge number."""
    opponents: Mapping[int, Sequence[int]]
    """Whom each has met, once for each meeting."""
    byes: Mapping[int, int]
    clubs: Mapping[int, str] = field(default_factory=dict)
    """The club of everyone who is to be kept from their clubmates."""

    @property
    def players(self) -> list[int]:
        return sorted(self.points)

    @property
    def is_odd(self) -> bool:
        return len(self.points) % 2 == 1

    def meetings(self, one: int, other: int) -> int:
        return self.opponents.get(one, ()).count(other)

    def are_clubmates(self, one: int, other: int) -> bool:
        return one in self.clubs and self.clubs[one] == self.clubs.get(other)

    def club_matches(self, pairs: Iterable[Pair]) -> int:
        return sum(self.are_clubmates(*pair) for pair in pairs)

    def largest_club(self) -> tuple[str, int]:
        return max(Counter(self.clubs.values()).items(), key=lambda club: club[1], default=("", 0))

    def gap(self, one: int, other: int) -> int:
        """What a pairing costs: the squared difference in points."""
        return 0 if BYE in (one, other) else (self.points[one] - self.points[other]) ** 2

    def cost(self, pairs: Iterable[Pair]) -> int:
        return sum(self.gap(*pair) for pair in pairs)

    def claim_to_bye(self, player: int | None) -> tuple[int, int]:
        """The lower, the stronger: fewest byes, then fewest points."""
        return (0, 0) if player is None else (self.byes.get(player, 0), self.points[player])


def bye_in(pairs: Iterable[Pair]) -> int | None:
    return next((max(pair) for pair in pairs if BYE in pair), None)
