"""Writes an event's file, one row to a line. The same event always gives the same bytes."""

import json
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import IO

from django.db.models import Field

from tournaments.models import Event
from tournaments.transfer.archive.fighters import fighter_rows
from tournaments.transfer.archive.layout import (
    EVENT,
    FIGHTERS,
    FORMAT,
    NAMED_BY,
    TABLES,
    VERSION,
    Row,
    Table,
)
from tournaments.transfer.archive.values import as_json

ROWS_AT_A_TIME = 200  # Few, because a row can be a picture or a whole game.

_ENCODER = json.JSONEncoder(ensure_ascii=False, default=as_json)

# For each model, the id in the file of each primary key.
Ids = dict[object, dict[int, int]]


def write_archive(event: Event, file: IO[bytes]) -> None:
    ids: Ids = {}
    file.write(f'{{\n"format": "{FORMAT}",\n"version": {VERSION},\n"{EVENT.name}": '.encode())
    file.writelines(map(_encode, _rows(EVENT, event, ids)))
    _write_list(file, FIGHTERS, fighter_rows(event))
    for table in TABLES:
        # If the disk fills, the cursor must close while its connection is still open.
        with closing(_rows(table, event, ids)) as rows:
            _write_list(file, table.name, rows)
    file.write(b"\n}\n")


def _write_list(file: IO[bytes], name: str, rows: Iterable[Row]) -> None:
    file.write(f',\n"{name}": ['.encode())
    for count, row in enumerate(rows):
        file.write((b",\n  " if count else b"\n  ") + _encode(row))
    file.write(b"\n]")


def _encode(row: Row) -> bytes:
    # Half of a surrogate pair has no UTF-8, and this writes it just as JSON would escape it.
    return _ENCODER.encode(row).encode(errors="backslashreplace")


def _rows(table: Table, event: Event, ids: Ids) -> Generator[Row, None, None]:
    names = [field.name for field in table.fields]
    links = {
        each.name: ids[each.related_model] for each in table.fields if each.related_model in ids
    }
    stored = table.rows_of(event).values_list("pk", *map(_lookup, table.fields))
    own_ids = ids.setdefault(table.model, {})
    for number, (pk, *values) in enumerate(stored.iterator(ROWS_AT_A_TIME), start=1):
        row = dict(zip(names, values, strict=True))
        for name, linked in links.items():
            row[name] = None if row[name] is None else linked[row[name]]
        if table.has_ids():
            own_ids[pk] = number
            row = {"id": number} | row
        yield row


def _lookup(field: Field) -> str:
    if field.related_model in NAMED_BY:
        return f"{field.name}__{NAMED_BY[field.related_model]}"
    return field.name
