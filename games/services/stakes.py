"""What a game that is not casual counts towards. `games` may not import whoever keeps score."""

from typing import NamedTuple, Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from games.engine.reading import Json
from games.models import PlayedGame


class EventNote(NamedTuple):
    """What the table says about the match that it is deciding."""

    title: str
    url: str
    status: str


class Stakes(Protocol):
    def check_open(self, game: PlayedGame) -> None:
        """Raise Refused if the match no longer needs this game."""

    def check_decision(self, game: PlayedGame, decision: Json) -> None:
        """Raise Refused if the match forbids a decision that the game's own rules have allowed."""

    def settle(self, game: PlayedGame) -> None:
        """Count a finished game, in the transaction of its last move."""

    def billing(self, game: PlayedGame) -> EventNote | None: ...


def stakes() -> Stakes:
    keeper: Stakes = import_string(settings.GAME_STAKES)()
    return keeper
