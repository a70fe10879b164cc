"""What really happened at the tables, whatever the server was told. Players are badge numbers."""

from dataclasses import dataclass, field
from fractions import Fraction

OPPOSITES = {"forfeit win": "forfeit loss", "forfeit loss": "forfeit win"}


@dataclass(frozen=True)
class Bout:
    """A match, with its result as `player` saw it: `WLW`, `WL time`, `forfeit win` and so on."""

    player: int
    opponent: int
    result: str

    @property
    def mirrored(self) -> "Bout":
        result = OPPOSITES.get(self.result, self.result.translate(str.maketrans("WL", "LW")))
        return Bout(self.opponent, self.player, result)

    @property
    def pair(self) -> frozenset[int]:
        return frozenset((self.player, self.opponent))

    @property
    def backwards(self) -> "Bout":
        return Bout(self.player, self.opponent, self.mirrored.result)

    def seen_by(self, player: int) -> "Bout":
        return self if player == self.player else self.mirrored

    @property
    def rounds_won(self) -> int:
        return self.result.count("W")

    @property
    def rounds_lost(self) -> int:
        return self.result.count("L")

    @property
    def won(self) -> bool:
        return self.result == "forfeit win" or self.rounds_won > self.rounds_lost

    @property
    def drawn(self) -> bool:
        return self.result.endswith("time") and self.rounds_won == self.rounds_lost


@dataclass
class Ledger:
    """One stage. A sitting is a multiplayer table: each round's points, by player."""

    players: list[int] = field(default_factory=list)
    bouts: list[Bout] = field(default_factory=list)
    byes: list[int] = field(default_factory=list)
    sittings: list[list[dict[int, Fraction]]] = field(default_factory=list)

    def card_of(self, player: int) -> list[Bout]:
        return [bout for bout in self.bouts if bout.player == player] + [
            bout.mirrored for bout in self.bouts if bout.opponent == player
        ]

    def have_met(self, one: int, other: int) -> bool:
        return any({bout.player, bout.opponent} == {one, other} for bout in self.bouts)
