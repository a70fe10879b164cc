"""The settings less the apps that only pages use, for commands that should start at once."""

from brawlboard import settings
from brawlboard.settings import *  # noqa: F403

# Importing these brings in pydantic and psycopg. None of them has a table.
INSTALLED_APPS = [
    app for app in settings.INSTALLED_APPS if app not in {"django_htmx", "django_tables2", "ninja"}
]
