"""Marks text for translation in plain Python, which may not import Django."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def _in_english(singular: str, plural: str, count: int) -> str:
    return _translate(singular if count == 1 else plural)


_by_count: Callable[[str, str, int], str] = _in_english


def translate_with(
    translator: Callable[[str], str], by_count: Callable[[str, str, int], str] = _in_english
) -> None:
    """Send all marked text through `translator`. The web app installs Django's at start-up."""
    global _translate, _by_count
    _translate, _by_count = translator, by_count


def gettext(message: str) -> str:
    return _translate(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _by_count(singular, plural, count)


def gettext_noop(message: str) -> str:
    """Mark a constant, to be passed to `gettext` where it is shown."""
    return message
