"""Turns one field's value into JSON and back. Coming back, nothing is taken on trust."""

import base64
import json
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import (
    AfterValidator,
    AwareDatetime,
    Field,
    StrictBool,
    StrictInt,
    StrictStr,
    TypeAdapter,
)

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


def _reader(kind: Any, wanted: str) -> Reader:
    check = TypeAdapter(kind).validate_python

    def read(given: Any) -> Any:
        try:
            return check(given)
        except ValueError:
            raise wrong(given, _(wanted)) from None

    return read


def _text_of(convert: Callable[[str], Any], kind: Any = Any) -> Any:
    return Annotated[
        StrictStr, AfterValidator(convert), AfterValidator(TypeAdapter(kind).validate_python)
    ]


_Moment = Annotated[
    AwareDatetime, Field(ge=datetime(YEARS.start, 1, 1), lt=datetime(YEARS.stop, 1, 1))
]
_Finite = AfterValidator(lambda given: json.dumps(given, allow_nan=False) and given)

read_text = _reader(StrictStr, gettext_noop("text"))
read_number = _reader(StrictInt, gettext_noop("a whole number"))
_READERS: dict[type, Reader] = {
    models.CharField: read_text,
    models.TextField: read_text,
    models.IntegerField: read_number,
    models.BooleanField: _reader(StrictBool, gettext_noop("true or false")),
    models.DateTimeField: _reader(
        _text_of(datetime.fromisoformat, _Moment),
        gettext_noop("a time such as 2027-01-31T14:30:00+00:00"),
    ),
    models.BinaryField: _reader(_text_of(partial(base64.b64decode, validate=True)), "base64"),
    models.JSONField: _reader(
        Annotated[dict | list, _Finite], gettext_noop("an object or a list, of finite numbers")
    ),
}
