"""The score helper's form: tap what was captured, and give the sizes that were chosen."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from fighters.recipes import MAX_SIDES
from games.dice_inventory import CAPTURES, Place, Seat, Slot, lay_table, scores_by_face
from games.engine import Die, Shape, Side
from games.forms.dice_inventory import place_choice, size_choice, size_missing, small_number


class ScoreForm(forms.Form):
    """`sides` is set once the form is valid."""

    sides: tuple[Side, ...] = ()

    def __init__(self, data: QueryDict, seats: Sequence[Seat]) -> None:
        # Without ids, a page can hold a helper for each round.
        super().__init__(data, auto_id=False)
        self.seats = seats
        self.panels = [self._add_seat(number, seat) for number, seat in enumerate(seats)]

    @property
    def may_be_inexact(self) -> bool:
        """The helper has no way to say that a die became another, or two."""
        return any(slot.die.skills.transforms for seat in self.seats for slot in seat.slots)

    def clean(self) -> None:
        if self.errors:
            return
        rows = [
            [self._placed(number, index, slot) for index, slot in enumerate(seat.slots)]
            for number, seat in enumerate(self.seats)
        ]
        if not self.errors:
            self.sides = lay_table(self.seats, rows)

    def _add_seat(self, number: int, seat: Seat) -> dict[str, Any]:
        taps, sizes, extras = [], {}, []
        for index, slot in enumerate(seat.slots):
            key, shape = f"{number}-{index}", slot.die.shape
            taps.append((slot, self._add(f"taken{key}", forms.BooleanField(required=False))))
            if shape.picks:
                name = _pick_name(number, index, slot)
                label = _("Size of %(die)s") % {"die": shape.letter or shape.printed}
                sizes[name] = self._add(name, size_choice(label, shape.picks))
            if fields := [self._add(name + key, field) for name, field in _extras(slot).items()]:
                extras.append({"slot": slot, "fields": fields})
        return {
            "name": seat.lineup.name,
            "taps": taps,
            "sizes": list(sizes.values()),
            "extras": extras,
            "has_waiting_dice": any(slot.places[0] is not Place.IN_PLAY for slot in seat.slots),
        }

    def _add(self, name: str, field: forms.Field) -> forms.BoundField:
        self.fields.setdefault(name, field)
        return self[name]

    def _placed(self, number: int, index: int, slot: Slot) -> tuple[Die, Place]:
        given, key, die = self.cleaned_data, f"{number}-{index}", slot.die
        place = given.get(f"place{key}", Place.IN_PLAY)
        if given[f"taken{key}"] and place not in CAPTURES:
            place = Place.CAPTURED
        face = given.get(f"face{key}")
        counts = place not in (Place.OUT, Place.SIDELINE)
        if given.get(f"size{key}") is not None:
            die = die.shaped(Shape((given[f"size{key}"],)))
        elif picked := given.get(_pick_name(number, index, slot)):
            die = die.picked(picked)
        elif die.shape.picks and counts:
            if (
                problem := size_missing(self.seats[number], die.shape)
            ) not in self.non_field_errors():
                self.add_error(None, problem)
            return die, place
        if counts and scores_by_face(die, place) and face not in range(die.floor, die.size + 1):
            message = _("%(die)s scores by the number that it showed, from %(low)d to %(high)d.")
            self.add_error(None, message % {"die": die.label, "low": die.floor, "high": die.size})
        return die.showing(face or 0), place


def _pick_name(number: int, index: int, slot: Slot) -> str:
    """Dice with the same swing letter share one field."""
    return f"pick{number}-{slot.die.shape.letter or index}"


def _extras(slot: Slot) -> dict[str, forms.Field]:
    """The questions that only some skills raise."""
    fields = {}
    places = [place for place in slot.places if place not in (Place.CAPTURED, Place.DIZZY)]
    if len(places) > 1:
        fields["place"] = place_choice(_("Where"), places)
    if slot.may_change_size:
        fields["size"] = small_number(_("New size"), most=2 * MAX_SIDES)
    if any(scores_by_face(slot.die, place) for place in slot.places):
        fields["face"] = small_number(_("Showed"), most=2 * MAX_SIDES)
    return fields
