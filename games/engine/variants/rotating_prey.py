"""What the two versions of rotating prey share."""

from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from games.engine.results import RoundResult
from games.engine.sides import Sides
from games.engine.variants.base import Turn, Variant


def prey_offset(round_index: int) -> int:
    """How many seats to the left the prey sits: +1, -1, +2, -2 and so on."""
    distance = round_index // 2 + 1
    return -distance if round_index % 2 else distance


class RotatingPrey(Variant):
    author = "James Hovey"
    uses_wins_needed = False
    rulings: tuple[str, ...] = (
        gettext_noop("A tied round has no winner, and is not played again."),
        gettext_noop(
            "The most rounds won takes the match, and then the most points over all rounds. "
            "Players who are still level share it."
        ),
    )

    def first_turn(self, sides: Sides, ranking: tuple[int, ...], round_index: int) -> Turn:
        turn = super().first_turn(sides, ranking, round_index)
        return turn._replace(prey_offset=prey_offset(round_index))

    def champions(self, results: Sequence[RoundResult], wins_needed: int) -> tuple[int, ...]:
        seats = range(len(results[0].half_points))
        if len(results) < len(seats) - 1:
            return ()
        totals = [
            (sum(r.winner == seat for r in results), sum(r.half_points[seat] for r in results))
            for seat in seats
        ]
        return tuple(seat for seat in seats if totals[seat] == max(totals))
