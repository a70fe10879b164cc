"""Cuts a record down to what the referee reads, since the rest could be anything at all."""

from typing import Any

from games.engine.wargame import WARGAME

# A shape is a type, a list of one shape, an object of shapes, or one of these two.
NUMBERS = object()  # A number, or lists of them as deep as a roll's [size, face].
SETTINGS = object()  # A number for each of some dice or letters.
DEEPEST_NUMBERS = 3
LONGEST_SETTING_KEY = 3

_CLAIM = {"winner": NUMBERS, "scores": NUMBERS}
_FIGHTER = {"fighter": str, "recipe": str}
_SIZES = {"swing": SETTINGS, "option": NUMBERS}
_MOVE = {"type": str, "fire": SETTINGS, "turbo": SETTINGS} | dict.fromkeys(
    ("player", "attackers", "defender", "targets", "reroll", "rolls"), NUMBERS
)
_HEADING = {"variant": str, "options": [str], "claim": {"winner": NUMBERS}}
_GAME = _HEADING | {
    "wins_needed": NUMBERS,
    "auxiliary": bool,
    "players": [_FIGHTER],
    "rounds": [
        {
            "setup": [_SIZES | {"reserve": NUMBERS}],
            "roll": NUMBERS,
            "tiebreak": NUMBERS,
            "reactions": [
                {"player": NUMBERS, "focus": SETTINGS, "chance": NUMBERS, "rolls": NUMBERS}
            ],
            "moves": [_MOVE],
            "claim": _CLAIM,
        }
    ],
}
_EXTENT = {"width": NUMBERS, "depth": NUMBERS}
_WARGAME = _HEADING | {
    "players": [{}],
    "table": _EXTENT | {"terrain": [_EXTENT | {"shape": str, "at": NUMBERS, "radius": NUMBERS}]},
    "squad_size": NUMBERS,
    "vetoes": NUMBERS,
    "draft": [_FIGHTER | {"player": NUMBERS, "vetoed_by": NUMBERS}],
    "rounds": [
        {
            "setup": [_SIZES | {"copies": NUMBERS}],
            "roll": NUMBERS,
            "moves": [_MOVE | dict.fromkeys(("fighter", "at", "to"), NUMBERS)],
            "claim": _CLAIM,
        }
    ],
}


def trimmed_record(record: Any) -> Any:
    """Of a record that the referee accepts. It gets the same verdict."""
    is_wargame = isinstance(record, dict) and record.get("variant") == WARGAME.id
    return _trimmed(record, _WARGAME if is_wargame else _GAME)


def _trimmed(value: Any, shape: Any) -> Any:
    """None in the place of a value of the wrong kind, which the referee cannot have read."""
    if shape is NUMBERS:
        return _numbers(value, DEEPEST_NUMBERS)
    if shape is SETTINGS and isinstance(value, dict):
        shape = {key: NUMBERS for key in value if len(key) <= LONGEST_SETTING_KEY}
    if isinstance(shape, dict) and isinstance(value, dict):
        return {key: _trimmed(each, shape[key]) for key, each in value.items() if key in shape}
    if isinstance(shape, list) and isinstance(value, list):
        return [_trimmed(each, shape[0]) for each in value]
    return value if type(value) is shape else None


def _numbers(value: Any, depth: int) -> Any:
    if isinstance(value, list) and depth:
        return [_numbers(each, depth - 1) for each in value]
    return value if type(value) in (int, float) else None
