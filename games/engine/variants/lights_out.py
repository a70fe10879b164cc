from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from games.engine.initiative import rank_initiative
from games.engine.sides import Sides
from games.engine.variants.base import Turn, Variant


class LightsOut(Variant):
    id = "lights-out"
    name = gettext_noop("Lights Out")
    author = "James Ernest"
    rule = gettext_noop(
        "Play goes in turns of one move each. Before every turn, the dice on the table decide the "
        "initiative again, and play goes left from its winner. Attack anyone who has not yet been "
        "hit this turn, and pass if nobody is left to hit."
    )
    rulings = (gettext_noop("Passes end the round only after a whole turn with no attack."),)

    def first_turn(self, sides: Sides, ranking: tuple[int, ...], round_index: int) -> Turn:
        turn = super().first_turn(sides, ranking, round_index)
        return turn._replace(waiting=tuple(turn.leftwards(turn.mover, sides)[:-1]))

    def prey(self, sides: Sides, turn: Turn, seat: int) -> Sequence[int]:
        return [other for other in super().prey(sides, turn, seat) if other not in turn.hit]

    def after_attack(self, sides: Sides, turn: Turn, defender: int) -> Turn | None:
        return self.after_pass(sides, turn._replace(hit=turn.hit | {defender}))

    def after_pass(self, sides: Sides, turn: Turn) -> Turn | None:
        if waiting := [seat for seat in turn.waiting if sides[seat].dice]:
            return turn._replace(mover=waiting[0], waiting=tuple(waiting[1:]))
        return self.first_turn(sides, rank_initiative(sides), 0) if turn.hit else None
