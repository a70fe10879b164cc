from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from games.engine.initiative import rank_initiative
from games.engine.sides import Sides
from games.engine.variants.base import Turn, Variant


class Counterattack(Variant):
    id = "counterattack"
    name = gettext_noop("Counterattack")
    author = "AAHench"
    rule = gettext_noop(
        "Every turn, the dice on the table decide the initiative again. Its winner attacks anyone, "
        "the victim strikes back at that attacker if they can, and the turn is over. A player who "
        "cannot attack passes the option to the next in order of initiative."
    )
    rulings = (
        gettext_noop("A pass in place of a strike back does not count towards ending the round."),
        gettext_noop("The round ends after a turn in which everyone passed the option."),
    )
    options = (*Variant.options, "reroll_on_pass")

    def first_turn(self, sides: Sides, ranking: tuple[int, ...], round_index: int) -> Turn:
        return super().first_turn(sides, ranking, round_index)._replace(waiting=ranking[1:])

    def prey(self, sides: Sides, turn: Turn, seat: int) -> Sequence[int]:
        anyone = super().prey(sides, turn, seat)
        if turn.striking_back_at is None or seat != turn.mover:
            return anyone
        return [other for other in anyone if other == turn.striking_back_at]

    def after_attack(self, sides: Sides, turn: Turn, defender: int) -> Turn | None:
        if turn.striking_back_at is None and sides[defender].dice:
            return Turn(defender, turn.circle, striking_back_at=turn.mover)
        return self.first_turn(sides, rank_initiative(sides), 0)

    def after_pass(self, sides: Sides, turn: Turn) -> Turn | None:
        if turn.striking_back_at is not None:
            return self.first_turn(sides, rank_initiative(sides), 0)
        return (
            Turn(turn.waiting[0], turn.circle, waiting=turn.waiting[1:]) if turn.waiting else None
        )
