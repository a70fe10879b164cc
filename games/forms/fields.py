"""Fields that more than one of the forms about games needs."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from brawlboard.core.errors import NotFound, Refused
from brawlboard.forms import refusals_as_errors
from fighters.names import tidy_name
from fighters.recipes import MAX_LENGTH, Recipe, check_homemade, parse_recipe
from fighters.selectors import fighter_named

LONGEST_NAME = 40


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=LONGEST_NAME, required=False, **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")


class FighterOrRecipeField(forms.CharField):
    """Cleans to a name and a recipe. Typed dice take the field's label as their name."""

    def __init__(self, **kwargs: Any) -> None:
        attrs = {"list": "fighter-names", "autocapitalize": "off", "autocomplete": "off"}
        super().__init__(max_length=MAX_LENGTH, widget=forms.TextInput(attrs), **kwargs)

    def clean(self, value: object) -> tuple[str, str] | None:
        text = super().clean(value)
        with refusals_as_errors():
            return self._read(text) if text else None

    def with_typed_dice(self, recipe: Recipe) -> tuple[str, str]:
        return str(self.label), str(recipe)

    def _read(self, text: str) -> tuple[str, str]:
        try:
            fighter = fighter_named(text)
        except NotFound:
            if "(" not in text:
                raise
            return self.with_typed_dice(parse_recipe(text))
        if not fighter.has_recipe:
            message = _("%(name)s has no recipe. Type the dice instead.")
            raise Refused(message % {"name": fighter.name})
        return fighter.name, fighter.recipe


class PlayableFighterField(FighterOrRecipeField):
    """For a seat in a game. It may be blank, and typed dice keep to the home-made limits."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.widget.attrs["placeholder"] = _("Surprise me")

    def with_typed_dice(self, recipe: Recipe) -> tuple[str, str]:
        check_homemade(recipe)
        return "", str(recipe)
