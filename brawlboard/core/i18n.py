"""Marks text for translation in plain Python, which may not import Django."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def translate_with(translator: Callable[[str], str]) -> None:
    """Send all marked text through `translator`. The web app installs Django's at start-up."""
    global _translate
    _translate = translator


def gettext(message: str) -> str:
    return _translate(message)


def gettext_noop(message: str) -> str:
    """Mark a constant, to be passed to `gettext` where it is shown."""
    return message
