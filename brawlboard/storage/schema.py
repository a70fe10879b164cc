"""Compares a database with this release by the names of migrations, without importing any."""

import pkgutil
from pathlib import Path

from django.apps import apps
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused

Migrations = set[tuple[str, str]]


def shipped_migrations() -> Migrations:
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path) / "migrations")])
        if not module.name.startswith("_")
    }


def applied_migrations(database: BaseDatabaseWrapper) -> Migrations:
    if "django_migrations" not in database.introspection.table_names():
        return set()
    with database.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


def due_migrations(applied: Migrations) -> Migrations:
    """Those still to run. Data that a newer release has migrated is refused."""
    shipped = shipped_migrations()
    if unknown := applied - shipped:
        raise Refused(
            _(
                "This data comes from a newer release of Brawlboard (it has %(migration)s), "
                "so it was left as it is. Upgrade Brawlboard to use it."
            )
            % {"migration": ".".join(min(unknown))}
        )
    return shipped - applied
