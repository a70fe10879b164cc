"""What the storage asks of a kind of game. To add one, write a GameKind and give it a line."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from django.utils.module_loading import import_string

from games.engine import DiceSource
from games.engine.reading import Json

State = TypeVar("State")

KINDS = {
    "dice": "games.services.dice_kind.DiceKind",
    "wargame": "games.services.wargame_kind.WargameKind",
}


class GameKind(ABC, Generic[State]):
    """Pure functions over an immutable state. Bad input raises Refused."""

    # Raise it when a setup or decision changes meaning, and keep reading the older ones.
    notation = 1

    @abstractmethod
    def start(self, setup: Json, notation: int) -> State: ...

    @abstractmethod
    def apply(self, state: State, seat: int, decision: Json, dice: DiceSource) -> State: ...

    @abstractmethod
    def awaiting(self, state: State) -> Sequence[int]:
        """The seats that may decide now. Empty once the game is over."""

    @abstractmethod
    def record(self, state: State) -> Json:
        """The game so far, with no secret in it."""

    @abstractmethod
    def check_bot(self, bot: str) -> None:
        """Raise Refused unless this bot can play this kind of game."""

    @abstractmethod
    def bot_decision(self, state: State, seat: int, bot: str) -> Json:
        """Called with no lock held, so it may take its time."""

    def left_to_people(self, state: State) -> bool:
        """Whether bots should wait, though they could decide."""
        return False

    def may_take_back(self, state: State) -> bool:
        """Whether the last step can be undone without anyone gaining from a secret."""
        return True


def find_kind(kind: str) -> GameKind[Any]:
    found: GameKind[Any] = import_string(KINDS[kind])()
    return found
