"""The dice that each side may have in a game, once specials and Auxiliary dice are settled."""

from dataclasses import dataclass, replace
from functools import cache

from fighters.catalogue import read_catalogue
from fighters.recipes import DieRecipe, parse_die, parse_recipe

Contender = tuple[str, str]  # A fighter's name and printed recipe.

_WHEN_BOTH_COPY = "(4) (4) (10) (12) (X)"
_EXTRA_DICE = {("Bruno", "Pappy"): "(X)", ("Pappy", "Bruno"): "B(X)"}


@dataclass(frozen=True, slots=True)
class Side:
    dice: tuple[DieRecipe, ...]
    special: str = ""

    def has(self, codes: str) -> bool:
        """Whether any die has any of these skills."""
        return any(die.skills.intersection(codes) for die in self.dice)


def lineups(first: Contender, second: Contender) -> list[tuple[Side, Side]]:
    """The two sides without their Auxiliary dice and, if any are on offer, with them."""
    one, two = _side(first, second), _side(second, first)
    found = [(_with_auxiliary(one, ()), _with_auxiliary(two, ()))]
    ones, twos = _auxiliary(one), _auxiliary(two)
    if ones or twos:
        found.append((_with_auxiliary(one, ones or twos), _with_auxiliary(two, twos or ones)))
    return found


def _side(own: Contender, rival: Contender) -> Side:
    (name, recipe), (rival_name, rival_recipe) = own, rival
    special = _specials().get(name, "")
    if special == "CopyRecipe":
        recipe = _WHEN_BOTH_COPY if _specials().get(rival_name) == special else rival_recipe
    dice = parse_recipe(recipe).dice
    if extra := _EXTRA_DICE.get((name, rival_name)):
        dice += (parse_die(extra),)
    return Side(dice, special)


def _auxiliary(side: Side) -> tuple[DieRecipe, ...]:
    return tuple(die for die in side.dice if "+" in die.skills)


def _with_auxiliary(side: Side, joining: tuple[DieRecipe, ...]) -> Side:
    return replace(side, dice=tuple(die for die in side.dice if "+" not in die.skills) + joining)


@cache
def _specials() -> dict[str, str]:
    return {fighter.name: fighter.special for fighter in read_catalogue() if fighter.special}
