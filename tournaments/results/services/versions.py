"""Saving matches and their versions. `add_version` is the only code that sets a result."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Max, Model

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
) -> Result:
    """Brings the match up to its next version, and returns that. The caller saves both."""
    assert_locked(match.event_id)
    fields = account_fields(account) | ({"details": {"walkover": True}} if walkover else {})
    fields |= {"version": match.version + 1, "status": status, "ruled": ruled}
    for name, value in fields.items():
        setattr(match, name, value)
    return Result(
        match=match,
        **fields,
        record=account.record if account else None,
        note=(note or getattr(account, "note", ""))[:200],
        source=source,
        by_entry=by if isinstance(by, Entry) else None,
        by_user=None if isinstance(by, Entry) else by,
    )


def save_rows(model: Any, rows: Sequence[Model]) -> None:
    """Inserts or overwrites. On thousands of rows, `bulk_update` would be far slower."""
    fields = [field.name for field in model._meta.concrete_fields if not field.primary_key]
    old, new = [row for row in rows if row.pk], [row for row in rows if not row.pk]
    overwrite = {"update_conflicts": True, "update_fields": fields, "unique_fields": ["pk"]}
    model.objects.bulk_create(old, BATCH_SIZE, **overwrite)
    model.objects.bulk_create(new, BATCH_SIZE)


def insert_like(
    pattern: Model, varying: Sequence[str], rows: Iterable[Sequence[int | str | None]]
) -> None:
    """Insert a copy of `pattern` for each row, which gives the values of the `varying` fields.

    `bulk_create` builds an object for each row and prepares its every field, which took longer
    than all the rest of pairing a round.
    """
    fields = {field.name: field for field in pattern._meta.concrete_fields if not field.primary_key}
    own = [fields.pop(name) for name in varying]
    shared = [
        field.get_db_prep_save(getattr(pattern, field.attname), connection)
        for field in fields.values()
    ]
    quote = connection.ops.quote_name
    columns = [quote(str(field.column)) for field in (*own, *fields.values())]
    places = ", ".join(["%s"] * len(columns))
    insert = f"INSERT INTO {quote(pattern._meta.db_table)} ({', '.join(columns)}) VALUES ({places})"
    if values := [(*row, *shared) for row in rows]:
        with connection.cursor() as cursor:
            cursor.executemany(insert, values)
