"""What a kept backup says of itself, in the two numbers that a SQLite header leaves to us."""

import secrets
import sqlite3
import struct
from dataclasses import dataclass
from pathlib import Path

from brawlboard.models import ServerValue

HEADER = struct.Struct(">16s44xi4xi")  # The signature, user_version and application_id.
SIGNATURE = b"SQLite format 3\0"


@dataclass(frozen=True)
class Label:
    database: int = 0
    """The identity of the database that it was taken from, or 0 where that is not known."""
    serial: int = 0
    """Counts up through the folder, since a clock can be set back."""


NO_LABEL = Label()


def database_identity() -> int:
    """No backup holds the row, so a restored database is another one, as a fresh one is."""
    made = {"value": str(1 + secrets.randbelow(2**31 - 1))}
    return int(ServerValue.objects.get_or_create(name=ServerValue.IDENTITY, defaults=made)[0].value)


def read_label(file: Path) -> Label:
    try:
        with file.open("rb") as backup:
            signature, serial, database = HEADER.unpack(backup.read(HEADER.size))
    except (OSError, struct.error):
        return NO_LABEL
    return Label(database, serial) if signature == SIGNATURE else NO_LABEL


def write_label(backup: sqlite3.Connection, label: Label) -> None:
    backup.execute(f"PRAGMA application_id={label.database:d}")
    backup.execute(f"PRAGMA user_version={label.serial:d}")
