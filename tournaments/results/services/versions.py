"""Saving matches and their versions. `add_version` is the only code that sets a result."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Field, Max, Model

from tournaments.checks.agreement import Account
from tournaments.formats.history import Status
from tournaments.models import Entry, Event, Match, Result
from tournaments.models.matches import account_fields
from tournaments.shared.journal import Actor, assert_locked

BATCH_SIZE = 2000


def next_match_number(event: Event) -> int:
    return (event.matches.aggregate(last=Max("number"))["last"] or 0) + 1


def add_version(
    match: Match,
    status: Status,
    account: Account | None,
    *,
    ruled: bool,
    source: str,
    by: Actor,
    note: str = "",
    walkover: bool = False,
    picks: list[str] | None = None,
) -> Result:
    """Brings the match up to its next version, and returns that. The caller saves both."""
    assert_locked(match.event_id)
    fields = account_fields(account) | ({"details": {"walkover": True}} if walkover else {})
    fields |= {"version": match.version + 1, "status": status.value, "ruled": ruled}
    for name, value in fields.items():
        setattr(match, name, value)
    return Result(
        match=match,
        **fields,
        record=account.record if account else None,
        picks=picks,
        note=(note or getattr(account, "note", ""))[:200],
        source=str(source),
        by_entry=by if isinstance(by, Entry) else None,
        by_user=None if isinstance(by, Entry) else by,
    )


def save_rows(model: Any, rows: Sequence[Model]) -> None:
    """Inserts or overwrites. On thousands of rows, `bulk_update` would be far slower."""
    if len(rows) <= 1:
        for row in rows:
            row.save()
        return
    fields = [field.name for field in model._meta.concrete_fields if not field.primary_key]
    old, new = [row for row in rows if row.pk], [row for row in rows if not row.pk]
    overwrite = {"update_conflicts": True, "update_fields": fields, "unique_fields": ["pk"]}
    model.objects.bulk_create(old, BATCH_SIZE, **overwrite)
    model.objects.bulk_create(new, BATCH_SIZE)


def insert_like(
    pattern: Model, varying: Sequence[str], rows: Iterable[Sequence[int | str | None]]
) -> None:
    """Insert a copy of `pattern` for each row, which gives the values of the `varying` fields.

    `bulk_create` builds an object for each row and prepares its every field. With it, pairing
    1,024 players took 0.12 s of CPU and not 0.07.
    """
    fields = {field.name: field for field in pattern._meta.concrete_fields if not field.primary_key}
    own = [fields.pop(name) for name in varying]
    shared = [
        field.get_db_prep_save(getattr(pattern, field.attname), connection)
        for field in fields.values()
    ]
    _insert(type(pattern), [*own, *fields.values()], [(*row, *shared) for row in rows])


def append_rows(model: Any, rows: Sequence[Model]) -> None:
    """For rows that nothing points at, so that they need not learn their keys.

    `bulk_create` prepares every value by itself. With it here and in `insert_like`, importing
    20,000 results took 7.3 s of CPU and not 5.3.
    """
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]

    def stored(row: Model, field: Any) -> object:
        value = getattr(row, field.attname)
        if value is None and field.is_relation and field.is_cached(row):
            return getattr(getattr(row, field.name), "pk", None)  # It has been saved since.
        is_plain = value is None or type(value) in (int, str, bool)
        return value if is_plain else field.get_db_prep_save(value, connection)

    _insert(model, fields, [[stored(row, field) for field in fields] for row in rows])


def _insert(model: type[Model], fields: Sequence[Field], rows: Sequence[Sequence[Any]]) -> None:
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    if rows:
        with connection.cursor() as cursor:
            table = quote(model._meta.db_table)
            cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({places})", rows)
