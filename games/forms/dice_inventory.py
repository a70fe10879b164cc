"""What the referee page and the score helper both ask: who is fighting, and with what."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from brawlboard.core.errors import NotFound, Refused
from fighters.recipes import MAX_LENGTH, parse_recipe
from fighters.selectors import fighter_named
from games.dice_inventory import Place, Seat, seat_fighters

PLACE_LABELS = {
    Place.IN_PLAY: _("In play"),
    Place.DIZZY: _("Dizzy"),
    Place.SIDELINE: _("On the sideline"),
    Place.CAPTURED: _("Captured"),
    Place.CAPTURED_BY_NULL: _("Captured by Null"),
    Place.CAPTURED_BY_VALUE: _("Captured by Value"),
    Place.OUT: _("Not in play"),
}


class FighterOrRecipeField(forms.CharField):
    """Cleans to a name and a recipe. Typed dice take the field's label as their name."""

    def __init__(self, *, label: Any) -> None:
        attrs = {"list": "fighter-names", "autocapitalize": "off", "autocomplete": "off"}
        super().__init__(label=label, max_length=MAX_LENGTH, widget=forms.TextInput(attrs))

    def clean(self, value: object) -> tuple[str, str]:
        try:
            return self._contender(super().clean(value))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def _contender(self, text: str) -> tuple[str, str]:
        try:
            fighter = fighter_named(text)
        except NotFound:
            if "(" not in text:
                raise
            return str(self.label), str(parse_recipe(text))
        if not fighter.has_recipe:
            message = _("%(name)s has no recipe. Type the dice instead.")
            raise Refused(message % {"name": fighter.name})
        return fighter.name, fighter.recipe


class FightersForm(forms.Form):
    first = FighterOrRecipeField(label=_("First fighter"))
    second = FighterOrRecipeField(label=_("Second fighter"))

    seats: tuple[Seat, ...] = ()

    def clean(self) -> None:
        if not self.errors:
            try:
                self.seats = seat_fighters(self.cleaned_data["first"], self.cleaned_data["second"])
            except Refused as refusal:
                self.add_error(None, str(refusal))


def choice(label: Any, labels: Mapping[Any, Any]) -> forms.Field:
    """A choice among numbers or places, which is the first on offer until one is made."""
    values = {str(value): value for value in labels}
    return forms.TypedChoiceField(
        label=label,
        choices=[(str(value), text) for value, text in labels.items()],
        coerce=lambda chosen: values[chosen],
        required=False,
        empty_value=next(iter(labels)),
    )


def size_choice(label: Any, sizes: Iterable[int]) -> forms.Field:
    return choice(label, {size: size for size in sizes})


def place_choice(label: Any, places: Iterable[Place]) -> forms.Field:
    return choice(label, {place: PLACE_LABELS[place] for place in places})


def small_number(label: Any, *, most: int) -> forms.Field:
    return forms.IntegerField(
        label=label,
        min_value=0,
        max_value=most,
        required=False,
        widget=forms.NumberInput({"inputmode": "numeric"}),
    )
