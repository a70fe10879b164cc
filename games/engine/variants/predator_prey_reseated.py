from brawlboard.core.i18n import gettext_noop
from games.engine.sides import Sides
from games.engine.variants.base import Turn
from games.engine.variants.predator_prey import PredatorPrey


class PredatorPreyReseated(PredatorPrey):
    id = "predator-prey-reseated"
    name = gettext_noop("Reseated predator-prey")
    rule = gettext_noop(
        "After each opening roll, everyone sits down again in order of initiative. The best hunts "
        "the second best, and so on round to the worst, who hunts the best. When your prey is "
        "out, you hunt the next player along. The seats hold until the round ends."
    )

    def first_turn(self, sides: Sides, ranking: tuple[int, ...], round_index: int) -> Turn:
        out = tuple(seat for seat in range(len(sides)) if seat not in ranking)
        return Turn(ranking[0], circle=ranking + out)
