from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from games.engine.sides import Sides
from games.engine.variants.base import Turn, Variant

_TURNS = (Turn(0, (0, 1)), Turn(1, (0, 1)))


class Duel(Variant):
    id = "duel"
    name = gettext_noop("Duel")
    author = "James Ernest"
    rule = gettext_noop(
        "Two players take turns to attack, starting with whoever rolled the lowest number. You "
        "must attack if you can. The round ends when one of you has no dice, or after two passes "
        "in a row. Captured dice score their size, and dice that you kept score half of theirs."
    )
    seats = range(2, 3)
    head_to_head = True

    # These say what the defaults say, in the fewer steps that two seats allow.

    def prey(self, sides: Sides, turn: Turn, seat: int) -> Sequence[int]:
        return (1 - seat,)

    def after_attack(self, sides: Sides, turn: Turn, defender: int) -> Turn | None:
        return _TURNS[defender]

    def after_pass(self, sides: Sides, turn: Turn) -> Turn | None:
        return None if turn.passed else Turn(1 - turn.mover, turn.circle, frozenset({turn.mover}))

    def is_knockout(self, sides: Sides) -> bool:
        return not (sides[0].dice and sides[1].dice)
