"""Reads about fighters."""

from django.db.models import Q, QuerySet

from fighters.catalogue import house_fighter_nicknamed
from fighters.models import Fighter
from fighters.names import name_key, unknown_fighter


def fighter_named(name: str) -> Fighter:
    """The fighter of that name, or a house fighter by a short name. Raises NotFound."""
    fighter = Fighter.objects.filter(key=name_key(name)).first()
    if fighter is None and (house := house_fighter_nicknamed(name)):
        fighter = Fighter.objects.filter(key=name_key(house.name)).first()
    if fighter is None:
        raise unknown_fighter(name, Fighter.objects.values_list("name", flat=True))
    return fighter


def search_fighters(text: str) -> QuerySet[Fighter]:
    """Fighters with this text in their name, set or recipe."""
    text = text.strip()
    if not text:
        return Fighter.objects.all()
    return Fighter.objects.filter(
        Q(key__contains=name_key(text)) | Q(set_name__icontains=text) | Q(recipe__icontains=text)
    )


def set_names() -> list[str]:
    names = Fighter.objects.exclude(set_name="").order_by().values_list("set_name", flat=True)
    return sorted(names.distinct(), key=str.casefold)
