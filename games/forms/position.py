"""The referee page's form: a size, a face and a place for each die."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from fighters.recipes import MAX_SIDES
from games.dice_inventory import CAPTURES, Place, Seat, Slot, lay_table, scores_by_face
from games.engine import Die, Side, read_die
from games.forms.dice_inventory import choice, place_choice, size_choice, size_missing, small_number


class PositionForm(forms.Form):
    """`sides` is set once the form is valid and every face and size that matters has been given."""

    sides: tuple[Side, ...] = ()

    def __init__(self, data: QueryDict, seats: Sequence[Seat]) -> None:
        super().__init__(data)
        self.seats = seats
        self.sizes_missing: list[str] = []
        self._swing_fields: dict[tuple[int, str | None], str] = {}
        names = {number: seat.lineup.name for number, seat in enumerate(seats)}
        self.fields["turn"] = choice(_("Whose turn is it?"), names)
        for number, seat in enumerate(seats):
            for index, slot in enumerate(seat.slots):
                self._add_fields(number, f"{number}-{index}", slot)

    def panels(self) -> list[dict[str, Any]]:
        """For each fighter, its name and the fields of each of its dice."""
        return [
            {
                "name": seat.lineup.name,
                "rows": [self._row(f"{number}-{i}", slot) for i, slot in enumerate(seat.slots)],
            }
            for number, seat in enumerate(self.seats)
        ]

    def clean(self) -> None:
        if self.errors:
            return
        self._lacks_a_face = False
        rows = [
            [
                self._placed(number, f"{number}-{index}", slot)
                for index, slot in enumerate(seat.slots)
            ]
            for number, seat in enumerate(self.seats)
        ]
        if not (self.errors or self._lacks_a_face or self.sizes_missing):
            self.sides = lay_table(self.seats, rows)

    def _add_fields(self, number: int, key: str, slot: Slot) -> None:
        shape = slot.die.shape
        self.fields[f"face{key}"] = small_number(_("Shows"), most=2 * MAX_SIDES)
        if slot.may_change_size and (shape.letter or len(shape.halves) == 1):
            self.fields[f"size{key}"] = small_number(_("Size now"), most=MAX_SIDES)
            if not shape.picks:
                self.fields[f"size{key}"].widget.attrs["placeholder"] = max(shape.halves)
        elif shared := self._swing_fields.get((number, shape.letter)):
            self.fields[shared].label = _("Size of each %s") % shape.letter
        elif shape.picks:
            self.fields[f"size{key}"] = size_choice(_("Size"), shape.picks)
            if shape.letter:  # A fighter's dice with one swing letter are of one size.
                self._swing_fields[number, shape.letter] = f"size{key}"
        self.fields[f"place{key}"] = place_choice(_("Where"), slot.places)

    def _row(self, key: str, slot: Slot) -> dict[str, Any]:
        names = [part for part in ("face", "size", "place") if part + key in self.fields]
        return {"slot": slot, "fields": [self[part + key] for part in names]}

    def _placed(self, number: int, key: str, slot: Slot) -> tuple[Die, Place]:
        size, face = self.cleaned_data.get(f"size{key}"), self.cleaned_data[f"face{key}"]
        place = self.cleaned_data[f"place{key}"]
        shape = slot.die.shape
        if size is None:
            size = self.cleaned_data.get(self._swing_fields.get((number, shape.letter), ""))
        if size is None and shape.picks and place is not Place.OUT:
            if (problem := size_missing(self.seats[number], shape)) not in self.sizes_missing:
                self.sizes_missing.append(problem)
            return slot.die, place
        die = slot.die if size is None else slot.die.picked(size)
        if not _face_matters(die, place):
            return die.showing(die.size), place
        if face is None:
            self._lacks_a_face = True
            return die, place
        try:
            return read_die(f"{die.label}:{face}"), place
        except Refused as refusal:
            self.add_error(f"face{key}", str(refusal))
            return die, place


def _face_matters(die: Die, place: Place) -> bool:
    if place in CAPTURES:
        return scores_by_face(die, place)
    return place in (Place.IN_PLAY, Place.DIZZY)
