"""Inserting many rows that are nearly alike."""

from collections.abc import Iterable, Sequence

from django.db import connection, models


def insert_like(
    pattern: models.Model, varying: Sequence[str], rows: Iterable[Sequence[int | str | None]]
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
    with connection.cursor() as cursor:
        cursor.executemany(insert, [(*row, *shared) for row in rows])
