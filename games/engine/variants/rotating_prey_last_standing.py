from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from games.engine.sides import Sides
from games.engine.variants.base import Turn
from games.engine.variants.rotating_prey import RotatingPrey


class RotatingPreyLastStanding(RotatingPrey):
    id = "rotating-prey-last-standing"
    name = gettext_noop("Rotating prey, last standing")
    rule = gettext_noop(
        "You hunt each other player for one round: first the player on your left, then on your "
        "right, then two to the left, two to the right, and so on. When your prey is out, you take "
        "over theirs. Play passes to the left."
    )
    rulings = (
        gettext_noop(
            "If taking over prey leads back to you, hunt the nearest player on your left who has "
            "dice for the rest of the round."
        ),
        *RotatingPrey.rulings,
    )

    def prey(self, sides: Sides, turn: Turn, seat: int) -> Sequence[int]:
        hunted = seat
        while (hunted := (hunted + turn.prey_offset) % len(sides)) != seat:
            if sides[hunted].dice:
                return [hunted]
        return [other for other in turn.leftwards(seat, sides)[:1] if other != seat]
