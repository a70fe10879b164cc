"""The fighter that is to act and its targets, in the shape that the dice table's chooser reads."""

from collections.abc import Iterator, Sequence

from games.engine import Move
from games.engine.wargame import Battle, Wargame


class Skirmish:
    """Each fighter counts as a seat."""

    pass_may_reroll = False
    can_surrender = False

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self.sides = tuple(fighter.side for fighter in battle.field.fighters)
        self.mover = battle.duty.fighter
        self.can_pass = battle.can_pass

    def prey(self, seat: int) -> Sequence[int]:
        return self._battle.duty.targets if seat == self.mover else ()

    def attacks(self) -> Iterator[Move]:
        return self._battle.attacks()

    def pickpockets(self) -> Iterator[Move]:
        return self._battle.pickpockets()


def skirmish_in(game: Wargame) -> Skirmish | None:
    return Skirmish(game.battle) if game.battle else None
