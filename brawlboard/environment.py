"""Reads the environment for settings.py. Nothing here touches the disk or the database."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from platformdirs import user_data_path

SQLITE_PRAGMAS = (
    # The rollback journal is safe with every SQLite library and on network drives; WAL is not.
    "PRAGMA journal_mode=DELETE",
    # EXTRA also syncs the journal's removal, without which a power cut can undo a commit.
    "PRAGMA synchronous=EXTRA",
    "PRAGMA fullfsync=ON",
    # Room for a whole import, which would otherwise shut readers out once it spilled to disk.
    "PRAGMA cache_size=-65536",
)


def flag(name: str) -> bool:
    value = os.environ.get(name) or "false"
    if value.lower() not in {"true", "false", "1", "0"}:
        raise SystemExit(f"{name} must be true or false, not {value!r}.")
    return value.lower() in {"true", "1"}


def data_dir() -> Path:
    chosen = os.environ.get("BRAWLBOARD_DATA_DIR")
    if chosen:
        return Path(chosen).expanduser().resolve()
    return user_data_path("brawlboard", appauthor=False)


def site_url(name: str) -> str:
    """The address in variable `name`, without a closing slash, or "" when it is not set."""
    value = os.environ.get(name, "").rstrip("/")
    parts = urlsplit(value)
    if value and (parts.scheme not in {"http", "https"} or not parts.hostname or parts.path):
        raise SystemExit(f"{name} must look like https://brawl.example.org, not {value!r}.")
    return value


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    return _postgresql(url) if url else _sqlite(folder / "brawlboard.sqlite3")


def _sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Writers queue for the lock at BEGIN, instead of failing halfway through.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": ";".join(SQLITE_PRAGMAS),
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    # The value is never echoed, since it may hold a password.
    advice = "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME."
    if not url.startswith(("postgres://", "postgresql://")):
        raise SystemExit(advice)
    try:
        config: dict[str, Any] = dict(
            dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
        )
    except ValueError:
        raise SystemExit(advice) from None
    config.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    return config
