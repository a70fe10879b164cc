"""Reads about fighters."""

import re

from django.db.models import QuerySet

from brawlboard.core.rows import only
from brawlboard.core.search import searching_for
from fighters.catalogue import house_fighter_nicknamed
from fighters.models import Fighter
from fighters.names import name_key, name_meant, unknown_fighter


def fighter_named(name: str) -> Fighter:
    """The fighter of that name, or a house fighter by a short name. Raises NotFound."""
    fighter = only(Fighter.objects.filter(key=name_key(name)))
    if fighter is None and (house := house_fighter_nicknamed(name)):
        fighter = only(Fighter.objects.filter(key=name_key(house.name)))
    if fighter:
        return fighter
    known = list(listed_fighters().values_list("name", flat=True))
    if meant := name_meant(name, known):
        return Fighter.objects.get(name=meant)
    raise unknown_fighter(name, known)


def listed_fighters() -> QuerySet[Fighter]:
    """Those that a list may offer. A hidden one answers only to its exact name."""
    return Fighter.objects.filter(hidden=False)


def search_fighters(
    text: str = "", *, set_name: str = "", skill_code: str = "", hidden: bool = False
) -> QuerySet[Fighter]:
    """Fighters with this text in their name, set or recipe, narrowed to a set and a skill."""
    fighters = Fighter.objects.filter(hidden=hidden)
    if text := text.strip():
        fits, rows = searching_for(text), fighters.values_list("pk", "name", "set_name", "recipe")
        found = [
            pk
            for pk, name, its_set, recipe in rows
            if fits(name) or fits(its_set) or text.lower() in recipe.lower()
        ]
        fighters = fighters.filter(pk__in=found)
    if set_name:
        fighters = fighters.filter(set_name=set_name)
    if skill_code:
        # Codes are case sensitive, which `contains` is not on SQLite. None is also a swing letter.
        fighters = fighters.filter(recipe__regex=re.escape(skill_code))
    return fighters


def set_names(*, with_recipes: bool = False) -> list[str]:
    fighters = Fighter.objects.exclude(recipe="") if with_recipes else Fighter.objects.all()
    names = fighters.exclude(set_name="").order_by().values_list("set_name", flat=True)
    return sorted(names.distinct(), key=str.casefold)


def names_with_recipes() -> QuerySet[Fighter, str]:
    """The name of every fighter whose dice are known."""
    known = listed_fighters().exclude(recipe="", special="")
    return known.values_list("name", flat=True)
