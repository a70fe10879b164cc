"""A real table described die by die, for the referee page and the score helper."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.engine import Die, Lineup, Side
from games.engine.attacks import BOOM
from games.engine.game import new_game
from games.engine.lineups import AUXILIARY
from games.engine.skills.null import Null
from games.engine.skills.value import Value


class Place(StrEnum):
    """Where a die is now."""

    IN_PLAY = "play"
    DIZZY = "dizzy"
    SIDELINE = "sideline"
    CAPTURED = "captured"
    CAPTURED_BY_NULL = "null"
    CAPTURED_BY_VALUE = "value"
    OUT = "out"


# The skill that a die gains by each way of being captured.
CAPTURES = {
    Place.CAPTURED: "",
    Place.CAPTURED_BY_NULL: Null.code,
    Place.CAPTURED_BY_VALUE: Value.code,
}


class Slot(NamedTuple):
    """A die that a fighter might have on the table, and the places open to it, usual one first."""

    die: Die
    places: tuple[Place, ...]
    is_replacement: bool = False

    @property
    def may_change_size(self) -> bool:
        return not self.die.shape.wildcard and self.die.skills.changes_size


class Seat(NamedTuple):
    lineup: Lineup
    slots: tuple[Slot, ...]


def seat_fighters(first: tuple[str, str], second: tuple[str, str]) -> tuple[Seat, ...]:
    """Every die that two fighters, each a name and a recipe, might bring. Raises Refused."""
    game = new_game([first, second])
    rows = [
        lineup.recipe + (() if lineup.waiting(AUXILIARY) else game.auxiliary_offer(seat))
        for seat, lineup in enumerate(game.lineups)
    ]
    return tuple(
        Seat(lineup, _slots(own, rival))
        for lineup, own, rival in zip(game.lineups, rows, reversed(rows), strict=True)
    )


def lay_table(
    seats: Sequence[Seat], rows: Sequence[Sequence[tuple[Die, Place]]]
) -> tuple[Side, ...]:
    """The engine's view of the table, given each seat's own dice and where they are."""
    return tuple(
        Side(
            tuple(_as_it_stands(*each) for each in own if each[1] not in (*CAPTURES, Place.OUT)),
            tuple(_as_it_stands(*each) for each in rival if each[1] in CAPTURES),
            seat.lineup.special,
        )
        for seat, own, rival in zip(seats, rows, reversed(rows), strict=True)
    )


def scores_by_face(die: Die, place: Place) -> bool:
    return _as_it_stands(die, place).skills.scores_by_face


def _slots(own: Sequence[Die], rival: Sequence[Die]) -> tuple[Slot, ...]:
    rival_skills = {"", *(code for die in rival for code in die.skills.codes)}
    captures = [place for place, code in CAPTURES.items() if code in rival_skills]
    slots = []
    for die in own:
        slots.append(Slot(die, _places(die, captures)))
        if heir := die.skills.heir(die):
            places = (Place.OUT, Place.IN_PLAY, *captures)
            slots.append(Slot(heir, places, is_replacement=True))
    return tuple(slots)


def _places(die: Die, captures: Sequence[Place]) -> tuple[Place, ...]:
    skills = die.skills
    open_to = [
        (Place.OUT, bool(skills.entrances)),
        (Place.SIDELINE, skills.sidelined),
        (Place.IN_PLAY, True),
        (Place.DIZZY, skills.turns_down_for_initiative),
        *((capture, True) for capture in captures),
        (Place.OUT, any(BOOM in attacks for attacks in skills.attacks)),
    ]
    return tuple(dict.fromkeys(place for place, is_open in open_to if is_open))


def _as_it_stands(die: Die, place: Place) -> Die:
    die = die.losing(*die.skills.entrances.values())
    if place is Place.SIDELINE:
        return die.showing(die.size)
    sidelining = (skill.code for skill in die.skills.members if skill.sidelined)
    die = die.losing(*sidelining)._replace(dizzy=place is Place.DIZZY)
    return die.gaining(CAPTURES[place]) if CAPTURES.get(place) else die
