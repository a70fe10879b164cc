from collections.abc import Container
from itertools import chain, count
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from fighters.names import MAX_NAME_LENGTH, name_key

# A fighter's page must not hide one of the app's own pages.
RESERVED_SLUGS = frozenset({"add"})


class Fighter(models.Model):
    """Somebody to play as. Entries copy the recipe, so a change here alters no history."""

    class Origin(models.TextChoices):
        CATALOGUE = "catalogue", _("Published")
        HOUSE = "house", _("Badge Brawlers")
        HOMEMADE = "homemade", _("Home-made")

    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, unique=True)
    # The databases disagree about case outside ASCII, so names are matched on this instead.
    key = models.TextField(unique=True, editable=False)
    slug = models.SlugField(max_length=100, unique=True, allow_unicode=True)
    set_name = models.CharField(_("set"), max_length=80, blank=True)
    recipe = models.CharField(_("recipe"), max_length=200, blank=True)
    tournament_legal = models.BooleanField(_("tournament legal"), default=False)
    special = models.CharField(_("special"), max_length=40, blank=True)
    biography = models.TextField(_("biography"), blank=True)
    origin = models.CharField(max_length=12, choices=Origin.choices, default=Origin.HOMEMADE)
    recipe_replaced = models.BooleanField(default=False)
    # In place of deleting: ban lists, secret picks and unplayed matches still look it up.
    hidden = models.BooleanField(default=False, db_default=False)
    changed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )

    class Meta:
        ordering = ["key"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = name_key(self.name)
        if not self.slug:
            similar = Fighter.objects.filter(slug__startswith=_slug_stem(self.name))
            self.slug = free_slug(self.name, set(similar.values_list("slug", flat=True)))
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("fighters:detail", args=[self.slug])

    @property
    def has_recipe(self) -> bool:
        """Whether the engine knows this fighter's dice. Echo and Zero borrow the opponent's."""
        return bool(self.recipe) or self.special == "CopyRecipe"

    @property
    def has_house_recipe(self) -> bool:
        """Whether the dice are our stand-in for those printed on the real badge."""
        return self.origin == self.Origin.HOUSE and not self.recipe_replaced


class CatalogueEdition(models.Model):
    """The one row that says which catalogue this database holds."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest


def free_slug(name: str, taken: Container[str]) -> str:
    stem = _slug_stem(name)
    candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(slug for slug in candidates if slug not in taken and slug not in RESERVED_SLUGS)


def _slug_stem(name: str) -> str:
    return slugify(name, allow_unicode=True)[:MAX_NAME_LENGTH] or "fighter"
