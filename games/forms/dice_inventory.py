"""What the referee page and the score helper both ask: who is fighting, and with what."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from brawlboard.forms import refusals_as_errors
from games.dice_inventory import Place, Seat, seat_fighters
from games.engine import Shape
from games.forms.fields import FighterOrRecipeField

PLACE_LABELS = {
    Place.IN_PLAY: _("In play"),
    Place.DIZZY: _("Dizzy"),
    Place.SIDELINE: _("On the sideline"),
    Place.CAPTURED: _("Captured"),
    Place.CAPTURED_BY_NULL: _("Captured by Null"),
    Place.CAPTURED_BY_VALUE: _("Captured by Value"),
    Place.OUT: _("Not in play"),
}


class FightersForm(forms.Form):
    first = FighterOrRecipeField(label=_("First fighter"))
    second = FighterOrRecipeField(label=_("Second fighter"))

    seats: tuple[Seat, ...] = ()

    def clean(self) -> None:
        if not self.errors:
            with refusals_as_errors():
                self.seats = seat_fighters(self.cleaned_data["first"], self.cleaned_data["second"])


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
    """None until it is chosen, since a guess would give a wrong score with no warning."""
    choices = [("", "?"), *((str(size), str(size)) for size in sizes)]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, required=False, empty_value=None
    )


def size_missing(seat: Seat, shape: Shape) -> str:
    details = {"name": seat.lineup.name, "die": shape.letter or shape.printed}
    return _("Choose the size of %(die)s for %(name)s.") % details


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
