"""Writes to the list of fighters."""

import unicodedata

from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict, NotAllowed, Refused
from fighters.catalogue import (
    CatalogueFighter,
    catalogue_digest,
    fighters_by_name,
    find_fighter,
    read_catalogue,
)
from fighters.models import CatalogueEdition, Fighter, free_slug
from fighters.names import MAX_NAME_LENGTH, name_key, tidy_name
from fighters.recipes import check_homemade, parse_recipe

MAX_BIOGRAPHY_LENGTH = 2000


def load_catalogue() -> None:
    """Bring the database up to this release's catalogue, keeping the organizers' own work."""
    digest = catalogue_digest()
    if CatalogueEdition.objects.filter(digest=digest).exists():
        return
    with transaction.atomic():
        # Writing this row first makes two processes that start together take turns.
        CatalogueEdition.objects.update_or_create(pk=1, defaults={"digest": digest})
        _store_catalogue()


def add_fighter(
    *, name: str, recipe: str = "", biography: str = "", by: User | None = None
) -> Fighter:
    """Add a home-made fighter. Without a recipe, its results can be checked only as sequences."""
    fighter = Fighter(origin=Fighter.Origin.HOMEMADE)
    return edit_fighter(fighter=fighter, name=name, recipe=recipe, biography=biography, by=by)


def edit_fighter(
    *, fighter: Fighter, name: str, recipe: str, biography: str, by: User | None = None
) -> Fighter:
    """Change a home-made fighter. Its page keeps its address."""
    _check_homemade(fighter)
    fighter.name, fighter.recipe, fighter.biography = (
        clean_name(name),
        clean_recipe(recipe),
        _clean_biography(biography),
    )
    fighter.changed_by = by
    try:
        with transaction.atomic():
            fighter.save()
    except IntegrityError:
        problem = (
            _('There is a hidden fighter called "%(name)s" already. Show it again, or rename it.')
            if Fighter.objects.filter(key=fighter.key, hidden=True).exists()
            else _('There is a fighter called "%(name)s" already.')
        )
        raise Conflict(problem % {"name": fighter.name}) from None
    return fighter


def hide_fighter(*, fighter: Fighter, hidden: bool = True, by: User | None = None) -> Fighter:
    """Take a home-made fighter off every list, or put it back. Its players keep their copies."""
    _check_homemade(fighter)
    fighter.hidden, fighter.changed_by = hidden, by
    fighter.save(update_fields=["hidden", "changed_by"])
    return fighter


def delete_fighter(*, fighter: Fighter) -> None:
    """For a home-made fighter that no event uses. Games at the dice table keep their own copies."""
    _check_homemade(fighter)
    with transaction.atomic():
        if events := import_string(settings.EVENTS_USING_FIGHTER)(fighter):
            problem = _("%(name)s cannot be deleted, since it is used in %(events)s. Hide it.")
            raise Conflict(problem % {"name": fighter.name, "events": ", ".join(events)})
        fighter.delete()


def replace_house_recipe(*, fighter: Fighter, recipe: str, by: User | None = None) -> Fighter:
    """Give a house fighter the dice on its real badge. An empty recipe brings ours back."""
    if fighter.origin != Fighter.Origin.HOUSE:
        raise NotAllowed(_("%(name)s has no house recipe to replace.") % {"name": fighter.name})
    printed = clean_recipe(recipe)
    fighter.recipe = printed or find_fighter(fighter.name).recipe
    fighter.recipe_replaced = bool(printed)
    fighter.changed_by = by
    fighter.save()
    return fighter


def clean_name(name: str) -> str:
    name = tidy_name(name)
    if not name_key(name):
        raise Refused(_("A fighter needs a name."))
    if len(name) > MAX_NAME_LENGTH:
        raise Refused(
            _("A fighter's name may have %(limit)d characters at most.")
            % {"limit": MAX_NAME_LENGTH}
        )
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise Refused(_("A fighter's name may not contain control characters."))
    return name


def clean_recipe(recipe: str) -> str:
    """The recipe as it is printed, once it has passed the rules for hand-written ones."""
    if not recipe.strip():
        return ""
    parsed = parse_recipe(recipe)
    check_homemade(parsed)
    return str(parsed)


def _check_homemade(fighter: Fighter) -> None:
    if fighter.origin != Fighter.Origin.HOMEMADE:
        raise NotAllowed(_("%(name)s is not a home-made fighter.") % {"name": fighter.name})


def _clean_biography(biography: str) -> str:
    biography = biography.replace("\0", "").strip()
    if len(biography) > MAX_BIOGRAPHY_LENGTH:
        raise Refused(
            _("A biography may have %(limit)d characters at most.")
            % {"limit": MAX_BIOGRAPHY_LENGTH}
        )
    return biography


def _store_catalogue() -> None:
    stored = {fighter.key: fighter for fighter in Fighter.objects.all()}
    slugs = {fighter.slug for fighter in stored.values()}
    newcomers = []
    for entry in (*read_catalogue(), *fighters_by_name()):
        key = name_key(entry.name)
        if key in stored:
            _refresh(stored[key], entry)
        else:
            slug = free_slug(entry.name, slugs)
            slugs.add(slug)
            newcomers.append(Fighter(key=key, slug=slug, **_facts(entry)))
    Fighter.objects.bulk_create(newcomers)


def _refresh(fighter: Fighter, entry: CatalogueFighter) -> None:
    if fighter.origin == Fighter.Origin.HOMEMADE and not _stands_in_for(fighter, entry):
        return  # The organizer had the name first, and events may be using their fighter.
    facts = _facts(entry)
    if fighter.recipe_replaced:
        del facts["recipe"]
    if any(getattr(fighter, field) != value for field, value in facts.items()):
        Fighter.objects.filter(pk=fighter.pk).update(**facts)


def _stands_in_for(fighter: Fighter, entry: CatalogueFighter) -> bool:
    """Whether it is a bare name, added so that somebody could enter with the published fighter."""
    own_work = fighter.recipe or fighter.biography or fighter.hidden
    return fighter.name == entry.name and not (own_work or entry.recipe or entry.special)


def _facts(entry: CatalogueFighter) -> dict[str, object]:
    return {
        "name": entry.name,
        "set_name": entry.set_name,
        "recipe": entry.recipe,
        "tournament_legal": entry.tournament_legal,
        "special": entry.special,
        "biography": entry.biography,
        "origin": Fighter.Origin.HOUSE if entry.is_house else Fighter.Origin.CATALOGUE,
    }
