"""What a game that is not casual counts towards. `games` may not import whoever keeps score."""

import zlib
from typing import NamedTuple, Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from games.engine.reading import Json
from games.models import PlayedGame


class EventNote(NamedTuple):
    """What the table says about the match that it is deciding."""

    title: str
    url: str
    status: str  # Why an unfinished game has stopped, or what became of a finished one's result.
    card_url: str = ""


class Stakes(Protocol):
    def check_open(self, game: PlayedGame) -> None:
        """Raise Refused if the match no longer needs this game."""

    def check_decision(self, game: PlayedGame, decision: Json) -> None:
        """Raise Refused if the match forbids a decision that the game's own rules have allowed."""

    def settle(self, game: PlayedGame) -> None:
        """Count a finished game, in the transaction of its last move."""

    def billing(self, game: PlayedGame) -> EventNote: ...


def stakes() -> Stakes:
    keeper: Stakes = import_string(settings.GAME_STAKES)()
    return keeper


def billing_of(game: PlayedGame) -> EventNote | None:
    return None if game.casual else stakes().billing(game)


def table_state(game: PlayedGame, billing: EventNote | None) -> str:
    """Changes whenever the table would look different, through a move or through its event."""
    if billing is None:
        return str(game.version)
    return f"{game.version}-{zlib.crc32(repr(billing).encode()):x}"
