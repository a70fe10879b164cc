"""Copies tables between databases of either kind, at whatever release their schema is."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from brawlboard.storage.schema import Migrations

BATCH_ROWS = 2_000
# Secrets and passing state. A backup holds these tables empty.
LEFT_OUT = {
    "axes_accessattempt",
    "axes_accessattemptexpiration",
    "brawlboard_ratewindow",
    "brawlboard_servervalue",
    "django_session",
}


@contextmanager
def opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file as a database that Django can query, in this thread only."""
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}
    config = connections.configure_settings({DEFAULT_DB_ALIAS: config})[DEFAULT_DB_ALIAS]
    with closing(DatabaseWrapper(config, alias=str(file))) as database:
        connections[database.alias] = database
        try:
            yield database
        finally:
            del connections[database.alias]


def models_after(applied: Migrations) -> list[type[models.Model]]:
    """Every table's model as it stood after those migrations, many-to-many tables included."""
    state = MigrationLoader(None).project_state(sorted(applied))
    return list(state.apps.get_models(include_auto_created=True))


def copy_rows(
    model: type[models.Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    """Inserts by hand, since `bulk_create` would stamp `auto_now` fields with the present time."""
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote = target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"

    stored = model._base_manager.using(source.alias).order_by("pk")
    rows = stored.values_list(*(field.attname for field in fields)).iterator(BATCH_ROWS)
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH_ROWS)):
            cursor.executemany(insert, [_prepared(fields, row, target) for row in batch])


def _prepared(
    fields: list[models.Field], row: tuple[Any, ...], target: BaseDatabaseWrapper
) -> list[Any]:
    # In a column that cannot be NULL, None can only have been JSON's null.
    return [
        field.get_db_prep_value(value, target)
        if value is None and not field.null
        else field.get_db_prep_save(value, target)
        for field, value in zip(fields, row, strict=True)
    ]
