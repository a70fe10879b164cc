from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from games.engine.sides import Sides
from games.engine.variants.base import Turn
from games.engine.variants.rotating_prey import RotatingPrey


class RotatingPreyFirstOut(RotatingPrey):
    id = "rotating-prey-first-out"
    name = gettext_noop("Rotating prey, first out")
    rule = gettext_noop(
        "You hunt each other player for one round: first the player on your left, then on your "
        "right, then two to the left, two to the right, and so on. Play passes to the left, and "
        "the round ends as soon as anyone loses their last die."
    )

    def prey(self, sides: Sides, turn: Turn, seat: int) -> Sequence[int]:
        return [(seat + turn.prey_offset) % len(sides)]

    def is_knockout(self, sides: Sides) -> bool:
        return not all(side.dice for side in sides)
