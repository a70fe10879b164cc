"""What every type of attack has to say for itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from games.engine.dice import Die, Row
from games.engine.rulebook import Rule

Indexed = Mapping[int, Die]
Found = Iterator[tuple[tuple[int, ...], tuple[int, ...]]]  # Attackers' and targets' indexes.
Reroll = Callable[[Die], Die]


class Clash(NamedTuple):
    """How the two dice of an attack that is left to chance came out."""

    attackers: Row  # Empty if the attacker left the round.
    targets: Row
    captures: bool


class AttackType(Rule, ABC):
    id: str
    innate = False  # Open to any die that no skill bars from it.
    needs_invitation = False  # Some die in the attack, on either side, must invite it.
    takes_fire = False
    rolls_first = False  # The outcome is left to `clash`. Otherwise the targets are captured.
    picks_size_first = False  # The attacker takes its next size before the attack is judged.
    attacker_counts = range(1, 2)
    target_counts = range(1, 2)

    @abstractmethod
    def fits(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> bool:
        """Whether the numbers allow it, given dice that may each take part."""

    def explain(self, attackers: Sequence[Die], targets: Sequence[Die], fire: int) -> str:
        """Why the numbers do not allow it."""
        return self.text

    def find(self, attackers: Indexed, targets: Indexed, lenders: Indexed) -> Found:
        """Every attack of this type that some choice of Fire or size makes legal."""
        for index, attacker in attackers.items():
            for aim, target in targets.items():
                if self.fits((attacker,), (target,), 0):
                    yield (index,), (aim,)

    def clash(
        self, attacker: Die, target: Die, reroll_attacker: Reroll, reroll_target: Reroll
    ) -> Clash:
        return Clash((attacker,), (target,), captures=True)


def faces(dice: Sequence[Die]) -> str:
    return ", ".join(str(die.value) for die in dice)
