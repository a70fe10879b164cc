"""The referee's answer about a record."""

from dataclasses import dataclass

from games.engine.game import Winner
from games.engine.reading import Json
from games.engine.results import RoundResult


@dataclass(frozen=True, slots=True)
class Verdict:
    """For an invalid record, `rounds` holds those played out before the first violation."""

    valid: bool
    rounds: tuple[RoundResult, ...] = ()
    winner: Winner = None
    round: int | None = None
    move: int | None = None
    reason: str = ""

    def as_json(self) -> Json:
        if not self.valid:
            return {"valid": False, "round": self.round, "move": self.move, "reason": self.reason}
        rounds = [result.as_json() for result in self.rounds]
        return {"valid": True, "rounds": rounds, "winner": self.winner}
