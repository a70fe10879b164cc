"""Turns one field's value into JSON and back. Coming back, nothing is taken on trust."""

import base64
import json
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused

Reader = Callable[[Any], Any]

YEARS = range(1000, 9000)  # Well clear of where a change of zone would overflow.


def as_json(value: object) -> str:
    """For the values that `json` cannot write by itself."""
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    raise TypeError(f"An event's file has no way to hold a {type(value).__name__}.")


def reader_for(field: models.Field) -> Reader:
    convert = next(read for kind, read in _READERS.items() if isinstance(field, kind))
    choices = {value for value, _label in field.flatchoices} | ({""} if field.blank else set())

    def read(given: Any) -> Any:
        if given is None and field.null:
            return None
        value = convert(given)
        if field.choices and value not in choices:
            raise wrong(given, _("one of %s") % ", ".join(sorted(map(str, choices))))
        try:
            for validate in field.validators:
                validate(value)
        except ValidationError as error:
            raise Refused(" ".join(error.messages)) from None
        return value

    return read


def wrong(given: object, wanted: str) -> Refused:
    details = {"wanted": wanted, "given": json.dumps(given, ensure_ascii=False)[:60]}
    return Refused(_("It must be %(wanted)s, not %(given)s.") % details)


def read_text(given: Any) -> str:
    if not isinstance(given, str):
        raise wrong(given, _("text"))
    return given


def read_number(given: Any) -> int:
    if type(given) is not int:
        raise wrong(given, _("a whole number"))
    return given


def _read_switch(given: Any) -> bool:
    if not isinstance(given, bool):
        raise wrong(given, _("true or false"))
    return given


def _read_moment(given: Any) -> datetime:
    try:
        moment = datetime.fromisoformat(given)
    except (TypeError, ValueError):
        moment = datetime.min
    if moment.tzinfo is None or moment.year not in YEARS:
        raise wrong(given, _("a time such as 2027-01-31T14:30:00+00:00"))
    return moment


def _read_bytes(given: Any) -> bytes:
    try:
        return base64.b64decode(given, validate=True)
    except (TypeError, ValueError):
        raise wrong(given, "base64") from None


def _read_structure(given: Any) -> Any:
    if not isinstance(given, dict | list):
        raise wrong(given, _("an object or a list"))
    try:
        json.dumps(given, allow_nan=False)
    except ValueError:
        raise Refused(_("It holds a number that is not finite.")) from None
    return given


_READERS: dict[type, Reader] = {
    models.CharField: read_text,
    models.TextField: read_text,
    models.IntegerField: read_number,
    models.BooleanField: _read_switch,
    models.DateTimeField: _read_moment,
    models.BinaryField: _read_bytes,
    models.JSONField: _read_structure,
}
