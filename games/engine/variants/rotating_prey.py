"""What the two versions of rotating prey share."""

from collections.abc import Sequence
from fractions import Fraction

from brawlboard.core.i18n import gettext_noop
from games.engine.results import RoundResult, Total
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

    def totals(self, results: Sequence[RoundResult]) -> tuple[Total, ...]:
        winners = [result.winner for result in results]
        by_seat = zip(*(result.half_points for result in results), strict=True)
        totals = (
            Total(seat, winners.count(seat), Fraction(sum(halves), 2))
            for seat, halves in enumerate(by_seat)
        )
        return tuple(sorted(totals, key=_merit, reverse=True))

    def champions(self, results: Sequence[RoundResult], wins_needed: int) -> tuple[int, ...]:
        if len(results) < len(results[0].half_points) - 1:
            return ()
        totals = self.totals(results)
        return tuple(total.seat for total in totals if _merit(total) == _merit(totals[0]))


def _merit(total: Total) -> tuple[int, Fraction]:
    return total.wins, total.points
