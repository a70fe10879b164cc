"""The desk's forms for rounds, stages and the room."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.checks.submission import Submission
from tournaments.formats.base import Format
from tournaments.names import MAX_BADGE
from tournaments.shared.option_forms import OptionsForm
from tournaments.shared.queries.stages import MAX_TABLE


class SwapForm(forms.Form):
    one = forms.TypedChoiceField(label=_("Swap"), coerce=int)
    other = forms.TypedChoiceField(label=_("With"), coerce=int)
    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, players: Iterable[tuple[int, str]], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        choices = [("", "–"), *sorted(players, key=lambda player: player[1].casefold())]
        for field in self.fields.values():
            if isinstance(field, forms.ChoiceField):
                field.choices = choices


class TableResultForm(forms.Form):
    """A result typed beside its table. The badges say whom the desk saw sitting there."""

    number = forms.IntegerField()
    seen_version = forms.IntegerField(min_value=0, required=False)
    player = forms.IntegerField(min_value=0)
    opponent = forms.IntegerField(min_value=0)
    result = forms.CharField(max_length=220, required=False)
    player_fighter = forms.CharField(max_length=80, required=False)
    opponent_fighter = forms.CharField(max_length=80, required=False)

    def submission(self) -> Submission:
        keys = ("result", "player_fighter", "opponent_fighter")
        return Submission(**{key: self.cleaned_data[key] for key in keys})


class StageForm(OptionsForm):
    cut = forms.IntegerField(
        label=_("Players who go through"),
        help_text=_("The best of the stage before. Leave blank for everyone."),
        required=False,
        initial=8,
    )

    def __init__(self, rules: Format, **kwargs: Any) -> None:
        super().__init__(rules.options, **kwargs)
        self.rules = rules

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return [self["cut"], *self.in_sight(self.options)]

    @property
    def more(self) -> tuple[list[forms.BoundField], bool]:
        return self.folded(self.options)


class PlaceForm(forms.Form):
    """One player's row on the check-in page."""

    seed = forms.IntegerField(label=_("Seed"), min_value=0, max_value=MAX_BADGE, required=False)
    table = forms.IntegerField(
        label=_("Fixed table"), min_value=1, max_value=MAX_TABLE, required=False
    )
