"""Setting up a casual game at the dice table."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from brawlboard.core.errors import NotFound, Refused
from fighters.catalogue import read_catalogue
from fighters.models import Fighter
from fighters.names import tidy_name
from fighters.recipes import parse_recipe
from fighters.recipes.homemade import check_homemade
from fighters.selectors import fighter_named
from games.bots.registry import BOTS
from games.engine import OPTIONS
from games.engine.variants import Variant
from games.models.played import new_token
from games.services.dice_kind import dice_setup
from games.services.storage import NewSeat

MOST_WINS_NEEDED = 9
LONGEST_NAME = 40


def bot_choices() -> list[tuple[str, str]]:
    return [(bot.id, _("Bot: %(name)s") % {"name": bot.title}) for bot in BOTS.values()]


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=LONGEST_NAME, required=False, **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")


class DiceField(forms.ChoiceField):
    widget = forms.RadioSelect

    def __init__(self, **kwargs: Any) -> None:
        choices = [
            ("server", gettext_lazy("Brawlboard rolls")),
            ("real", gettext_lazy("Real dice: we type what we roll")),
        ]
        super().__init__(label=gettext_lazy("Dice"), choices=choices, initial="server", **kwargs)


class FighterField(forms.CharField):
    """A fighter's name or a recipe, cleaned to a name and a recipe."""

    def __init__(self, **kwargs: Any) -> None:
        attrs = {"list": "fighter-names", "autocomplete": "off", "placeholder": _("Surprise me")}
        super().__init__(max_length=200, required=False, widget=forms.TextInput(attrs), **kwargs)

    def clean(self, value: Any) -> tuple[str, str] | None:
        text = super().clean(value)
        try:
            return _read_fighter(text) if text else None
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


def _read_fighter(text: str) -> tuple[str, str]:
    try:
        fighter = fighter_named(text)
    except NotFound:
        if "(" not in text:
            raise
        recipe = parse_recipe(text)
        check_homemade(recipe)
        return "", str(recipe)
    if not fighter.has_recipe:
        raise Refused(_("The dice of %(name)s are not known.") % {"name": fighter.name})
    return fighter.name, fighter.recipe


class NewGameForm(forms.Form):
    """Once valid, it has `setup`, `seats` and the `token` of the screen that sent it."""

    screens = forms.ChoiceField(
        label=gettext_lazy("Screens"),
        choices=[
            ("shared", gettext_lazy("Share this screen")),
            ("own", gettext_lazy("A phone each: I take the first seat, and hand out the rest")),
        ],
        initial="shared",
        widget=forms.RadioSelect,
    )
    dice = DiceField()

    def __init__(self, *args: Any, variant: Variant, seat_count: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.variant, self.seat_numbers, self.token = variant, range(seat_count), new_token()
        for seat in self.seat_numbers:
            self.fields[f"name{seat}"] = NameField(label=_("Name (optional)"))
            self.fields[f"fighter{seat}"] = FighterField(label=_("Fighter or recipe"))
            self.fields[f"bot{seat}"] = forms.ChoiceField(
                label=_("Played by"), choices=[("", _("A person")), *bot_choices()], required=False
            )
        if variant.uses_wins_needed:
            self.fields["wins_needed"] = forms.IntegerField(
                label=_("Rounds needed to win"), min_value=1, max_value=MOST_WINS_NEEDED, initial=2
            )
        for option in variant.options:
            self.fields[option] = forms.BooleanField(
                label=OPTIONS[option].title, help_text=OPTIONS[option].text, required=False
            )

    @property
    def seat_fields(self) -> list[list[forms.BoundField]]:
        return [
            [self[f"{part}{seat}"] for part in ("name", "fighter", "bot")]
            for seat in self.seat_numbers
        ]

    @property
    def rule_fields(self) -> list[forms.BoundField]:
        names = ("screens", "dice", "wins_needed", *self.variant.options)
        return [self[name] for name in names if name in self.fields]

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        try:
            fighters = _with_surprises([given[f"fighter{seat}"] for seat in self.seat_numbers])
            self.setup = dice_setup(
                fighters,
                variant=self.variant.id,
                wins_needed=given.get("wins_needed", 1),
                options=[option for option in self.variant.options if given[option]],
            )
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        self.seats = self._seats([_short_name(name) for name, _recipe in fighters])

    def _seats(self, fighter_names: Sequence[str]) -> list[NewSeat]:
        given = self.cleaned_data
        names = [given[f"name{seat}"] or fighter_names[seat] for seat in self.seat_numbers]
        people = [seat for seat in self.seat_numbers if not given[f"bot{seat}"]]
        here = people if given["screens"] == "shared" else people[:1]
        return [
            NewSeat(name, token=self.token if seat in here else "", bot=given[f"bot{seat}"])
            for seat, name in enumerate(told_apart(names))
        ]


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


def told_apart(names: Sequence[str]) -> list[str]:
    uses = Counter(names)
    return [
        name if name and uses[name] == 1 else f"{name[:LONGEST_NAME] or _('Player')} {seat + 1}"
        for seat, name in enumerate(names)
    ]


class InvitationForm(forms.Form):
    name = NameField(label=gettext_lazy("Your name"))
    token = forms.CharField(widget=forms.HiddenInput, initial=new_token)
