"""What the owner has chosen for this computer.

It is a file, so that it outlasts a restore and can be read when the database cannot.
"""

import json
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from django.conf import settings

from brawlboard.storage.disk import make_private_folder, replacing


@dataclass(frozen=True)
class LaptopChoices:
    phones: bool = False
    address: str = ""
    """The one that phones are given, or "" for the likeliest."""
    port: int = 0
    """The first that the launcher got. Printed codes hold it, so it is tried first ever after."""
    second_folder: str = ""


def choices() -> LaptopChoices:
    return read_record(LaptopChoices, "laptop.json") or LaptopChoices()


def choose(**changes: Any) -> None:
    write_record(replace(choices(), **changes), "laptop.json")


def read_record(kind: Any, name: str) -> Any:
    """The dataclass in that file of the data folder, or None if it is absent or spoilt."""
    try:
        stored = json.loads(Path(settings.DATA_DIR, name).read_bytes())
        known = [field for field in fields(kind) if field.name in stored]
        return kind(**{f.name: stored[f.name] for f in known if type(stored[f.name]) is f.type})
    except (OSError, ValueError, TypeError):
        return None


def write_record(record: Any, name: str) -> None:
    make_private_folder(settings.DATA_DIR)
    with replacing(settings.DATA_DIR / name) as draft:
        draft.write_text(json.dumps(asdict(record), indent=2))
