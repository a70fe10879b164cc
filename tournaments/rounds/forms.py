"""The desk's forms for rounds, stages and the room."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.checks.submission import Submission
from tournaments.files.reading import PAIRINGS, read_rows
from tournaments.files.rows import Row
from tournaments.formats.base import Format
from tournaments.names import MAX_BADGE, player_key, split_reference, tidy_text
from tournaments.shared.forms import UploadForm
from tournaments.shared.option_forms import OptionsForm
from tournaments.shared.queries.players import Roster
from tournaments.shared.queries.stages import MAX_TABLE

LONGEST_LINE = 400
_BETWEEN = re.compile(r"[\t,;]|(?<= )(?:vs?\.?|[-–])(?= )", re.IGNORECASE)


class PreviewForm(forms.Form):
    """A change to the preview that was `seen`. Each list offers its players."""

    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, players: Iterable[tuple[int, str]], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        choices = [("", "–"), *sorted(players, key=lambda player: player[1].casefold())]
        for field in self.fields.values():
            if isinstance(field, forms.ChoiceField):
                field.choices = choices


class SwapForm(PreviewForm):
    one = forms.TypedChoiceField(label=_("Swap"), coerce=int)
    other = forms.TypedChoiceField(label=_("With"), coerce=int)


class ReseedForm(PreviewForm):
    player = forms.TypedChoiceField(label=_("Move"), coerce=int)
    seed = forms.IntegerField(label=_("To seed"), min_value=1)

    def __init__(self, players: Iterable[tuple[int, str]], **kwargs: Any) -> None:
        super().__init__(players, auto_id="reseed_%s", **kwargs)  # It shares a page with the swap.


class ByHandForm(UploadForm):
    pairings = forms.CharField(
        label=_("One match a line"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 12, "placeholder": _("Such as Ada v Bo, or 12 v 7")}),
        help_text=_(
            "Names or badge numbers, with v or a comma between, or two columns pasted from a "
            "spreadsheet. A player alone on a line has the bye. Tables follow this order."
        ),
    )
    round = forms.IntegerField(min_value=1, widget=forms.HiddenInput)

    def __init__(self, roster: Roster, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.roster = roster
        self.fields["file"].required = False
        self.fields["file"].help_text = _(
            "With the columns player and opponent, which is empty for the bye. If it has a column "
            "round, only this round's rows are read."
        )

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and bool(data["file"]) == bool(data["pairings"].strip()):
            raise forms.ValidationError(_("Type the pairings or choose a file, one or the other."))

    def rows(self) -> list[Row]:
        """They are of the round that the page showed, unless they say otherwise."""
        data = self.cleaned_data
        if data["file"]:
            rows = read_rows(data["file"], PAIRINGS, encoding=data["encoding"])
        else:
            lines = enumerate(data["pairings"].splitlines(), 1)
            rows = [Row(number, self._sides(line)) for number, line in lines if line.strip()]
        if any(row["round"] for row in rows):
            return rows
        return [Row(row.number, {**row.cells, "round": str(data["round"])}) for row in rows]

    def _sides(self, line: str) -> dict[str, str]:
        """A name may itself hold a comma or a v, so it splits where most players are found."""
        line = line.strip()[:LONGEST_LINE]
        splits = [(line[: at.start()], line[at.end() :]) for at in _BETWEEN.finditer(line)]
        sides = max([*splits, (line, "")], key=self._share_known)
        return dict(zip(("player", "opponent"), map(tidy_text, sides), strict=True))

    def _share_known(self, sides: tuple[str, str]) -> float:
        known = [self._is_known(side) for side in sides if side.strip()]
        return sum(known) / (len(known) or 1)

    def _is_known(self, text: str) -> bool:
        name = player_key(split_reference(text)[0])
        return not name or name.isdecimal() or name in self.roster.by_key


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
