"""The hooks of a rule that belongs to a fighter and not to a die."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.engine.attacks import AttackType
from games.engine.dice import Die, Row
from games.engine.rulebook import Rule


class Rival(NamedTuple):
    """Another fighter at the table, as printed."""

    name: str
    dice: Row
    special: "Special"


class Special(Rule):
    id = ""  # As in the catalogue's `special` column.
    name = ""
    rule = ""
    fighters: tuple[str, ...] = ()  # A special belongs to these exact names.

    copies_recipe = False
    goes_last = False
    bars: frozenset[AttackType] = frozenset()
    immune_to: frozenset[AttackType] = frozenset()

    def dice(self, printed: Row, rivals: Sequence[Rival]) -> Row:
        """The fighter's dice for this game. `rivals` starts on the fighter's left."""
        return printed

    def refuses(self, auxiliary: Die) -> bool:
        return False

    def size_fault(self, swing: Mapping[str, int], dice: Row) -> str | None:
        """Why the fighter may not play `dice`, which are at these swing sizes."""
        return None


NO_SPECIAL = Special()
