"""The questions that a variant answers: whom may I attack, who moves next, and is it over."""

from collections.abc import Sequence
from typing import NamedTuple

from brawlboard.core.i18n import gettext_noop
from games.engine.results import RoundResult, Total
from games.engine.rulebook import Rule
from games.engine.sides import Sides


class Turn(NamedTuple):
    """Whose move it is, and whatever a variant must remember to work out the next."""

    mover: int
    circle: tuple[int, ...]  # The seats as they sit, each with the next on its left.
    passed: frozenset[int] = frozenset()  # Since the last attack.
    waiting: tuple[int, ...] = ()  # Still to move in this turn of the whole table.
    hit: frozenset[int] = frozenset()
    striking_back_at: int | None = None
    prey_offset: int = 1

    def leftwards(self, seat: int, sides: Sides) -> list[int]:
        """The seats with dice, starting on the left of `seat` and ending with it."""
        place = self.circle.index(seat) + 1
        return [other for other in self.circle[place:] + self.circle[:place] if sides[other].dice]


class Variant(Rule):
    """The defaults are a table's common rules. A `Turn` of None ends the round."""

    id: str
    author: str | None = None
    seats = range(3, 9)
    options: tuple[str, ...] = ("pickpocketing",)
    # A duel has the toss, Auxiliary dice, surrender, repeated reactions and whole extra turns.
    head_to_head = False
    uses_wins_needed = True

    def first_turn(self, sides: Sides, ranking: tuple[int, ...], round_index: int) -> Turn:
        return Turn(ranking[0], tuple(range(len(sides))))

    def prey(self, sides: Sides, turn: Turn, seat: int) -> Sequence[int]:
        """The seats that `seat` may attack."""
        return [other for other, side in enumerate(sides) if side.dice and other != seat]

    def after_attack(self, sides: Sides, turn: Turn, defender: int) -> Turn | None:
        return turn._replace(mover=turn.leftwards(turn.mover, sides)[0], passed=frozenset())

    def after_pass(self, sides: Sides, turn: Turn) -> Turn | None:
        passed = turn.passed | {turn.mover}
        standing = turn.leftwards(turn.mover, sides)
        if passed.issuperset(standing):
            return None
        return turn._replace(mover=standing[0], passed=passed)

    def is_knockout(self, sides: Sides) -> bool:
        """Whether the dice that are left end the round."""
        return sum(1 for side in sides if side.dice) <= 1

    def totals(self, results: Sequence[RoundResult]) -> tuple[Total, ...]:
        """Best first, where points over all the rounds can decide the match."""
        return ()

    def champions(self, results: Sequence[RoundResult], wins_needed: int) -> tuple[int, ...]:
        """Who has won the match, given a result for every round so far. Empty while it goes on."""
        last = results[-1].winner
        won = [result.winner for result in results].count(last)
        return (last,) if last is not None and won >= wins_needed else ()


class TableRules(Rule):
    """What all the variants for three or more have in common."""

    name = gettext_noop("At a table")
    rule = gettext_noop(
        "Players sit in a circle. The lowest die starts, and play goes to the left unless the "
        "variant says otherwise. You must attack if you can. With no dice left you are out of the "
        "round, but keep your captures. The round ends when only one player has dice, or when all "
        "who have dice have passed since the last attack. The highest score wins it, even if that "
        "player is out."
    )
    rulings = (
        gettext_noop("A table seats three to eight."),
        gettext_noop("Players who tie for the initiative rank in the order they first sat down."),
        gettext_noop(
            "A round tied for the highest score is played again, and nobody may change dice. "
            "Otherwise all but its winner may. A match still open after 200 rounds is cancelled."
        ),
        gettext_noop("Nobody may surrender a round."),
        gettext_noop(
            "An extra turn is one more attack on the same player, at once. It is lost if there is "
            "none to make, and the attacks count as a single move and a single hit."
        ),
        gettext_noop(
            "After the opening roll, each player who is not leading may use Focus or Chance once, "
            "in seat order. Only the starter's dice stay dizzy."
        ),
        gettext_noop(
            "Auxiliary dice stay out. Echo and Zero copy the nearest recipe on their left. Bruno "
            "and Pappy gain their extra dice when both are at the table."
        ),
    )
