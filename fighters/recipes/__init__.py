"""Recipes: the dice printed on a button, such as `(4) p(8) (6/12) (X)!`."""

from fighters.recipes.homemade import check_homemade
from fighters.recipes.notation import (
    MAX_DICE,
    MAX_LENGTH,
    MAX_SIDES,
    SKILL_NAMES,
    SWING_RANGES,
    WILDCARD_SIZE,
    DieRecipe,
    Kind,
    Recipe,
    with_codes,
)
from fighters.recipes.parser import RecipeError, parse_die, parse_recipe, split_die

__all__ = [
    "MAX_DICE",
    "MAX_LENGTH",
    "MAX_SIDES",
    "SKILL_NAMES",
    "SWING_RANGES",
    "WILDCARD_SIZE",
    "DieRecipe",
    "Kind",
    "Recipe",
    "RecipeError",
    "check_homemade",
    "parse_die",
    "parse_recipe",
    "split_die",
    "with_codes",
]
