"""The hooks that a skill may use. Each skill overrides only those that it needs."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from games.engine.attacks import AttackType
from games.engine.dice import Die, Row
from games.engine.rulebook import Rule

Attacks = frozenset[AttackType]
Entrance = Literal["by agreement", "after a loss"]


class Worth(NamedTuple):
    """What a die scores, in half points."""

    kept: int
    captured: int


class Strike(NamedTuple):
    """The facts of an attack, for one of its attackers, before any skill has acted."""

    type: AttackType
    attacker: Die
    alone: bool
    captures: bool


class Effect(NamedTuple):
    """What skills have made of one attacker and its targets so far."""

    dice: Row  # The attacker: two dice once it has split, none if it left the round.
    targets: Row
    extra_turn: bool = False
    reshaped: bool = False
    picks_size: bool = True
    draws_size: bool = True

    def losing(self, *codes: str) -> "Effect":
        return self._replace(dice=tuple(die.losing(*codes) for die in self.dice))

    def marking_captures(self, strike: Strike, code: str) -> "Effect":
        if not strike.captures:
            return self
        return self._replace(targets=tuple(die.gaining(code) for die in self.targets))


class Skill(Rule):
    code: str

    # Getting into play.
    entrance: Entrance | None = None
    sidelined = False  # Uses none of its other skills, and never has to attack.

    # Initiative.
    skips_initiative = False
    turns_down_for_initiative = False
    rerolls_for_initiative = False

    # Attacking and being attacked.
    grants: Attacks = frozenset()
    bars: Attacks = frozenset()
    immune_to: Attacks = frozenset()
    invites: Attacks = frozenset()
    needs_company = False  # Makes no Skill attack alone.
    needs_a_gang = False  # Falls to no Skill attack by one die.
    lends = False
    picks_size = False

    # Rolling.
    keeps_value = False
    shows_size = False
    rerolls_when_idle = False

    # What the hooks below do, for pages that ask about a real table.
    reshapes = False  # An attack can leave the die at another size.
    transforms = False  # An attack can turn a die into another, or into two.
    scores_by_face = False

    def acts_as(self, *, odd: bool) -> "Skill":
        """The skill whose `grants` and `bars` apply while the die shows an odd or even number."""
        return self

    def contributions(self, die: Die, so_far: Sequence[int]) -> Sequence[int]:
        """What the die may count for in a Skill attack."""
        return so_far

    def random_sizes(self, die: Die) -> Sequence[int]:
        """The sizes from which a reroll draws."""
        return ()

    def size_span(self, die: Die) -> Sequence[int]:
        """The ascending sizes by which a Trip that involves a random size is judged."""
        return ()

    def step(self, die: Die) -> Die:
        """The die at the size that a reroll gives it."""
        return die

    def as_attacker(self, strike: Strike, so_far: Effect) -> Effect:
        return so_far

    def as_target(self, strike: Strike, so_far: Effect) -> Effect:
        return so_far

    def replacement(self, captured: Die) -> Die | None:
        """The die that takes this one's place when it is captured."""
        return None

    def earns_turn(self, rolled: Die) -> bool:
        """Whether this roll, made as an attacker, earns another turn."""
        return False

    def worth(self, die: Die, so_far: Worth) -> Worth:
        return so_far
