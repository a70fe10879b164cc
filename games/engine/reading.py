"""Typed access to JSON that came from outside. Each refusal names the key."""

from typing import Any

from brawlboard.core.i18n import gettext as _
from games.engine.errors import Unreadable

Json = dict[str, Any]
Settings = tuple[tuple[int, int], ...]  # Pairs of a die's index and a number for it, ascending.


def as_object(value: object, key: str) -> Json:
    if not isinstance(value, dict):
        raise Unreadable(_("“%(key)s” must be a JSON object.") % {"key": key})
    return value


def as_list(value: object, key: str, *, most: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        raise Unreadable(_("“%(key)s” must be a list.") % {"key": key})
    if most is not None and len(value) > most:
        raise Unreadable(
            _("“%(key)s” may have at most %(most)d entries.") % {"key": key, "most": most}
        )
    return value


def as_text(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise Unreadable(_("“%(key)s” must be text.") % {"key": key})
    return value


def as_switch(value: object, key: str) -> bool:
    if not isinstance(value, bool):
        raise Unreadable(_("“%(key)s” must be true or false.") % {"key": key})
    return value


def without_point(value: Any) -> Any:
    """3 for 3.0, which JSON holds to be the same number. Anything else is left as it is."""
    return int(value) if type(value) is float and value.is_integer() else value


def as_number(value: object, key: str) -> int:
    """A whole number of modest size. JSON's true and false are not numbers."""
    number = value if type(value) is int else without_point(value)
    if type(number) is not int or not 0 <= number < 1_000_000:
        raise Unreadable(_("“%(key)s” must be a whole number from 0 to 999999.") % {"key": key})
    return number


def as_indexes(value: object, key: str) -> tuple[int, ...]:
    """Distinct indexes, sorted."""
    if type(value) is list and len(value) == 1:
        return (as_number(value[0], key),)
    indexes = [as_number(index, key) for index in as_list(value, key)]
    if len(set(indexes)) < len(indexes):
        raise Unreadable(_("“%(key)s” names the same die twice.") % {"key": key})
    return tuple(sorted(indexes))


def as_settings(value: object, key: str) -> Settings:
    """An object from die index to number, such as {"2": 3}."""
    settings = {}
    for index, number in as_object(value, key).items():
        if not (isinstance(index, str) and index.isascii() and index.isdigit() and len(index) < 4):
            raise Unreadable(_("The keys of “%(key)s” must be die indexes.") % {"key": key})
        if int(index) in settings:
            raise Unreadable(_("“%(key)s” names the same die twice.") % {"key": key})
        settings[int(index)] = as_number(number, key)
    return tuple(sorted(settings.items()))


def optional(source: Json, key: str, default: Any) -> Any:
    """The value of a key that may be left out or null."""
    value = source.get(key)
    return default if value is None else value


def settings_json(settings: Settings) -> dict[str, int]:
    return {str(index): number for index, number in settings}
