"""What the screen and the commands both say of a file."""

import codecs
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.files.reading import Spreadsheet

_NAMES = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman"}
_LABELS = {
    "name": gettext_noop("Name"),
    "fighter": gettext_noop("Fighter"),
    "seed": gettext_noop("Seed"),
    "badge": gettext_noop("Badge"),
    "club": gettext_noop("Club"),
    "full_name": gettext_noop("Full name"),
    "first_name": gettext_noop("First name"),
    "last_name": gettext_noop("Last name"),
    "contact": gettext_noop("Contact"),
    "status": gettext_noop("Status"),
    "player": gettext_noop("Player"),
    "opponent": gettext_noop("Opponent"),
    "result": gettext_noop("Result"),
    "scores": gettext_noop("Scores"),
    "player_fighter": gettext_noop("Player's fighter"),
    "opponent_fighter": gettext_noop("Opponent's fighter"),
    "meeting": gettext_noop("Meeting"),
    "time": gettext_noop("Time"),
    "table": gettext_noop("Table"),
    "seating": gettext_noop("Seating"),
}


def label_of(column: str) -> str:
    return _(_LABELS.get(column, column))


def encoding_name(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return _NAMES.get(name, name.upper())


def doubtful_cell(sheet: Spreadsheet) -> dict[str, Any]:
    """The first cell that another encoding would read differently, where that is in doubt."""
    if sheet.encoding and not codecs.lookup(sheet.encoding).name.startswith("utf"):
        for row in sheet.rows:
            for text in row.cells.values():
                if not text.isascii():
                    return {"row": row.number, "text": text[:60]}
    return {}
