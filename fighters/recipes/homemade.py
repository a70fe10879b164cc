"""The limits that Button Men Online sets on a hand-written recipe."""

from brawlboard.core.i18n import gettext as _
from fighters.recipes.notation import SKILL_NAMES, DieRecipe, Kind, Recipe
from fighters.recipes.parser import RecipeError

MOST_CHARACTERS = 149
MOST_DICE = 11
MOST_SIDES_IN_ALL = 200

_NEVER_TOGETHER = ["Dm", "!M", "!m", "!D", "!k", "!?", "!&"]
_NEVER_TOGETHER_AT_A_FIXED_SIZE = ["!H", "!h", "!B"]


def check_homemade(recipe: Recipe) -> None:
    """Raise RecipeError unless this is a recipe that someone may design for themselves."""
    if not recipe.dice:
        raise RecipeError(_("A recipe needs at least one die."))
    _check_totals(recipe)
    for index, die in enumerate(recipe.dice):
        misplaced = "+" in die.skills and (index == 0 or index != len(recipe.dice) - 1)
        cause = (
            _("A recipe may have one Auxiliary die, which comes last, after some other die.")
            if misplaced
            else _clash(die)
        )
        if cause:
            raise RecipeError(cause, index, str(die))


def _check_totals(recipe: Recipe) -> None:
    sides = sum(die.sizes[-1] for die in recipe.dice)
    for found, most, message in (
        (len(recipe.dice), MOST_DICE, _("The recipe has %(found)d dice, and may have %(most)d.")),
        (
            len(str(recipe)),
            MOST_CHARACTERS,
            _("The recipe has %(found)d characters, and may have %(most)d."),
        ),
        (
            sides,
            MOST_SIDES_IN_ALL,
            _("At their largest the dice have %(found)d sides in all, and may have %(most)d."),
        ),
    ):
        if found > most:
            raise RecipeError(message % {"found": found, "most": most})


def _clash(die: DieRecipe) -> str | None:
    rules = [(_NEVER_TOGETHER, _("One die cannot have both %(first)s and %(second)s."))]
    if die.letter is None and die.kind is not Kind.OPTION:
        message = _("A die of fixed size cannot have both %(first)s and %(second)s.")
        rules.append((_NEVER_TOGETHER_AT_A_FIXED_SIZE, message))
    for pairs, message in rules:
        for pair in pairs:
            if die.skills.issuperset(pair):
                return message % {"first": SKILL_NAMES[pair[0]], "second": SKILL_NAMES[pair[1]]}
    if "f" in die.skills and die.kind is Kind.TWIN and 0 in die.sides:
        return _("A twin with a zero-sided half cannot have Focus.")
    return None
