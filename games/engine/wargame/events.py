"""What happened in a wargame, for its log. An event holds no secret."""

from enum import StrEnum
from typing import Literal, NamedTuple

from games.engine.events import Event
from games.engine.wargame.geometry import Point

Kind = Literal[
    "pick",
    "veto",
    "copy",
    "sizes",
    "roll",
    "place",
    "declare",
    "move",
    "stop short",
    "engage",
    "attack",
    "parting shot",
    "hold fire",
    "pass",
    "stay",
    "agree",
    "refuse",
    "end",
]


class Ending(StrEnum):
    LAST_STANDING = "last standing"
    AGREED = "agreed"
    QUIET = "quiet"


class WarEvent(NamedTuple):
    """`seat` or `fighter` acted, and `other` is the fighter on the receiving end."""

    kind: Kind
    seat: int = 0
    fighter: int = 0
    other: int = 0
    name: str = ""  # Of a pick.
    path: tuple[Point, Point] | None = None
    clash: Event | None = None  # An attack, as a move between the two fighters' seats.
