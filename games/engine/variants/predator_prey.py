from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from games.engine.sides import Sides
from games.engine.variants.base import Turn, Variant


class PredatorPrey(Variant):
    id = "predator-prey"
    name = gettext_noop("Predator-prey")
    author = "James Ernest"
    rule = gettext_noop(
        "You may attack only the nearest player on your left who still has dice. Play passes to "
        "the left."
    )

    def prey(self, sides: Sides, turn: Turn, seat: int) -> Sequence[int]:
        return [other for other in turn.leftwards(seat, sides)[:1] if other != seat]
