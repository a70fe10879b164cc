"""Template tags that quote the engine's own rule text."""

from typing import Any

from django import template

from fighters.recipes import SWING_RANGES, parse_recipe
from games.engine import DIE_KINDS, SKILLS, SPECIALS

register = template.Library()


@register.inclusion_tag("games/partials/fighter_rules.html")
def fighter_rules(recipe: str, special: str = "") -> dict[str, Any]:
    """Each rule that a fighter brings, beside the dice that it applies to."""
    parsed = parse_recipe(recipe)
    kinds = [
        (rule, [die for die in parsed.dice if die.kind is kind]) for kind, rule in DIE_KINDS.items()
    ]
    skills = [(rule, [die for die in parsed.dice if rule.code in die.skills]) for rule in SKILLS]
    return {
        "special": next((rule for rule in SPECIALS if rule.id == special), None),
        "rules": [(rule, dice) for rule, dice in kinds + skills if dice],
        "ranges": {letter: SWING_RANGES[letter] for letter in parsed.letters},
    }
