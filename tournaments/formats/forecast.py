"""How many matches a stage will take, and about how long, if everybody stays."""

from dataclasses import dataclass

# Assumptions about people with real dice. A round of a duel is then three minutes.
MINUTES_A_SEAT_A_ROUND = 1.5
MINUTES_TO_SIT_DOWN = 5


@dataclass(frozen=True)
class Forecast:
    fewest: int
    most: int
    """Played matches, so without byes. They differ where the results, or the players, decide."""
    sittings: int
    """How many matches must be played one after another."""
    minutes: float

    @classmethod
    def of(cls, matches: int, sittings: int, wins_needed: int, seats: int = 2) -> "Forecast":
        return cls(matches, matches, sittings, sittings * sitting_minutes(wins_needed, seats))

    def __add__(self, later: "Forecast") -> "Forecast":
        return Forecast(
            self.fewest + later.fewest,
            self.most + later.most,
            self.sittings + later.sittings,
            self.minutes + later.minutes,
        )


def sitting_minutes(wins_needed: int, seats: int = 2) -> float:
    """The room waits for its slowest match, which goes the distance."""
    return minutes_for(rounds=seats * (wins_needed - 1) + 1, seats=seats)


def minutes_for(*, rounds: int, seats: int) -> float:
    return MINUTES_TO_SIT_DOWN + rounds * seats * MINUTES_A_SEAT_A_ROUND
