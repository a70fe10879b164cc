"""The wargame's calculator, and setting up a game."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from brawlboard.core.errors import Refused
from brawlboard.forms import refusals_as_errors
from games.bots.wargame import GENERALS
from games.engine.variants.options import PICKPOCKETING
from games.engine.wargame import FOOT, LAYOUTS, WARGAME, Table, agree_terms
from games.engine.wargame.table import LONGEST_SIDE, SHORTEST_SIDE
from games.engine.wargame.terms import MAX_FIGHTERS, MAX_VETOES
from games.engine.wargame.terrain import Terrain, read_terrain
from games.forms.new_game import DiceField
from games.forms.seating import SeatingForm, seats_asked_for

_TERRAIN_MEASURES = {3: ("circle", ["radius"]), 4: ("rectangle", ["width", "depth"])}


def _feet_field(label: Any) -> forms.FloatField:
    limits = {"min_value": SHORTEST_SIDE // FOOT, "max_value": LONGEST_SIDE // FOOT}
    return forms.FloatField(label=label, initial=3, **limits)  # type: ignore[arg-type]


def _read_piece(line: str) -> Terrain:
    try:
        numbers = [float(word) for word in line.split()]
        shape, keys = _TERRAIN_MEASURES[len(numbers)]
    except (ValueError, KeyError):
        raise Refused(_("Give three numbers for a circle, or four for a rectangle.")) from None
    measures = dict(zip(keys, numbers[2:], strict=True))
    return read_terrain({"shape": shape, "at": numbers[:2], **measures})


class CalculatorForm(forms.Form):
    """Once valid, it has the `terms` of a game."""

    players = forms.TypedChoiceField(
        label=gettext_lazy("Players"),
        choices=[(count, count) for count in WARGAME.seats],
        coerce=int,
        initial=WARGAME.seats[0],
    )
    width = _feet_field(gettext_lazy("Width in feet"))
    depth = _feet_field(gettext_lazy("Depth in feet"))
    layout = forms.ChoiceField(
        label=gettext_lazy("Terrain"),
        choices=lambda: [(key, layout.title) for key, layout in LAYOUTS.items()],
        initial="tavern",
    )
    squad_size = forms.IntegerField(
        label=gettext_lazy("Fighters each"),
        min_value=1,
        max_value=MAX_FIGHTERS,
        required=False,
        widget=forms.NumberInput({"placeholder": gettext_lazy("Work it out")}),
    )
    vetoes = forms.IntegerField(
        label=gettext_lazy("Vetoes each"),
        min_value=0,
        max_value=MAX_VETOES,
        required=False,
        widget=forms.NumberInput({"placeholder": gettext_lazy("Work it out")}),
    )
    own_terrain = forms.CharField(
        label=gettext_lazy("Terrain of your own"),
        help_text=gettext_lazy(
            "One piece a line, in inches from the top left corner. “18 12 3” is a circle with its "
            "centre 18 across and 12 down, and a radius of 3. “6 20 10 2” is a rectangle that "
            "starts 6 across and 20 down, 10 wide and 2 deep."
        ),
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    pickpocketing = forms.BooleanField(
        label=gettext_lazy(PICKPOCKETING.name),
        help_text=gettext_lazy(PICKPOCKETING.rule),
        required=False,
    )

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        return {name: field.initial for name, field in cls.base_fields.items() if field.initial}

    def clean_own_terrain(self) -> list[Terrain]:
        pieces = []
        for number, line in enumerate(self.cleaned_data["own_terrain"].splitlines(), 1):
            try:
                pieces += [_read_piece(line)] if line.strip() else []
            except Refused as refusal:
                message = _("Line %(number)d: %(cause)s") % {"number": number, "cause": refusal}
                raise forms.ValidationError(message) from None
        return pieces

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        width, depth = round(given["width"] * FOOT), round(given["depth"] * FOOT)
        terrain = (*given["own_terrain"], *LAYOUTS[given["layout"]].terrain(width, depth))
        with refusals_as_errors():
            self.terms = agree_terms(
                given["players"],
                Table(width, depth, terrain),
                squad_size=given["squad_size"],
                vetoes=given["vetoes"],
                options=[PICKPOCKETING.id] if given["pickpocketing"] else [],
            )


class WargameSeatsForm(SeatingForm):
    dice = DiceField(required=False)

    def __init__(self, data: Mapping[str, Any]) -> None:
        seat_count = seats_asked_for(data.get("players"), WARGAME.seats)
        super().__init__(data, seat_count=seat_count, bots=GENERALS)
