"""Reads about fighters."""

import re

from django.db.models import Q, QuerySet

from brawlboard.core.rows import only
from fighters.catalogue import house_fighter_nicknamed
from fighters.models import Fighter
from fighters.names import name_key, unknown_fighter


def fighter_named(name: str) -> Fighter:
    """The fighter of that name, or a house fighter by a short name. Raises NotFound."""
    fighter = only(Fighter.objects.filter(key=name_key(name)))
    if fighter is None and (house := house_fighter_nicknamed(name)):
        fighter = only(Fighter.objects.filter(key=name_key(house.name)))
    if fighter is None:
        raise unknown_fighter(name, Fighter.objects.values_list("name", flat=True))
    return fighter


def search_fighters(
    text: str = "", *, set_name: str = "", skill_code: str = ""
) -> QuerySet[Fighter]:
    """Fighters with this text in their name, set or recipe, narrowed to a set and a skill."""
    fighters = Fighter.objects.all()
    if text := text.strip():
        fighters = fighters.filter(
            Q(key__contains=name_key(text))
            | Q(set_name__icontains=text)
            | Q(recipe__icontains=text)
        )
    if set_name:
        fighters = fighters.filter(set_name=set_name)
    if skill_code:
        # Codes are case sensitive, which `contains` is not on SQLite. None is also a swing letter.
        fighters = fighters.filter(recipe__regex=re.escape(skill_code))
    return fighters


def set_names() -> list[str]:
    names = Fighter.objects.exclude(set_name="").order_by().values_list("set_name", flat=True)
    return sorted(names.distinct(), key=str.casefold)


def names_with_recipes() -> QuerySet[Fighter, str]:
    """The name of every fighter whose dice are known."""
    known = Fighter.objects.exclude(recipe="", special="")
    return known.values_list("name", flat=True)
