"""Setting up a casual game at the dice table."""

import random
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from brawlboard.core.errors import Refused
from brawlboard.forms import refusals_as_errors
from fighters.catalogue import read_catalogue
from fighters.models import Fighter
from games.bots.registry import BOTS
from games.engine import OPTIONS
from games.engine.variants import Variant
from games.forms.fields import PlayableFighterField
from games.forms.seating import SeatingForm
from games.services.dice_kind import dice_setup

MOST_WINS_NEEDED = 9


class DiceField(forms.ChoiceField):
    widget = forms.RadioSelect

    def __init__(self, **kwargs: Any) -> None:
        choices = [
            ("server", gettext_lazy("Brawlboard rolls")),
            ("real", gettext_lazy("Real dice: we type what we roll")),
        ]
        super().__init__(label=gettext_lazy("Dice"), choices=choices, initial="server", **kwargs)


class NewGameForm(SeatingForm):
    """Once valid, it has the game's `setup`."""

    seat_parts = ("name", "fighter", "bot")

    dice = DiceField()

    def __init__(self, *args: Any, variant: Variant, **kwargs: Any) -> None:
        super().__init__(*args, bots=BOTS, **kwargs)
        self.variant = variant
        for seat in self.seat_numbers:
            self.fields[f"fighter{seat}"] = PlayableFighterField(label=_("Fighter or recipe"))
        if variant.uses_wins_needed:
            self.fields["wins_needed"] = forms.IntegerField(
                label=_("Rounds needed to win"), min_value=1, max_value=MOST_WINS_NEEDED, initial=2
            )
        for option in variant.options:
            self.fields[option] = forms.BooleanField(
                label=OPTIONS[option].title, help_text=OPTIONS[option].text, required=False
            )

    @property
    def rule_fields(self) -> list[forms.BoundField]:
        names = ("screens", "dice", "wins_needed", *self.variant.options)
        return [self[name] for name in names if name in self.fields]

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        with refusals_as_errors():
            fighters = _with_surprises([given[f"fighter{seat}"] for seat in self.seat_numbers])
            self.setup = dice_setup(
                fighters,
                variant=self.variant.id,
                wins_needed=given.get("wins_needed", 1),
                options=[option for option in self.variant.options if given[option]],
            )

    def usual_name(self, seat: int) -> str:
        return _short_name(self.setup["players"][seat]["fighter"])


def _with_surprises(chosen: Sequence[tuple[str, str] | None]) -> list[tuple[str, str]]:
    """Fill the gaps with house fighters, unused ones first."""
    house = list(Fighter.objects.filter(origin=Fighter.Origin.HOUSE).values_list("name", "recipe"))
    random.shuffle(house)
    spare = sorted(house, key=chosen.__contains__) * len(chosen)
    if None in chosen and not spare:
        raise Refused(_("Name a fighter for every seat."))
    return [fighter or spare.pop(0) for fighter in chosen]


def _short_name(fighter: str) -> str:
    known = (each.short_names for each in read_catalogue() if each.name == fighter)
    return (*next(known, ()), fighter)[0]
