"""The two ways in which the engine turns input down."""

from brawlboard.core.errors import Refused


class Unreadable(Refused):
    """Input that is not in the notation, or is beyond a limit."""


class Illegal(Refused):
    """Input that can be read, but breaks a rule of the game."""
