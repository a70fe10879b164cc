"""Places that were decided elsewhere. They stand for as long as the results that gave them."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from math import inf
from typing import Any

from brawlboard.core.i18n import gettext as _
from tournaments.formats.history import Badge, History
from tournaments.standings.ranks import Standing
from tournaments.standings.workings import Working


def recording(history: History, places: Mapping[Badge, int]) -> dict[str, Any]:
    """What to add to the stage's state."""
    by_badge = {str(badge): place for badge, place in places.items()}
    return {"recorded": {"places": by_badge, "basis": _basis(history)}}


def as_recorded(history: History, rows: list[Standing]) -> list[Standing]:
    if not (places := _places(history)):
        return rows
    placed = [
        replace(row, rank=places[row.badge], still_in=False) if row.badge in places else row
        for row in rows
    ]
    return sorted(placed, key=lambda row: row.rank or inf)


def recorded_workings(history: History, badge: Badge) -> list[Working]:
    if (place := _places(history).get(badge)) is None:
        return []
    why = _("The event was played on another site, whose places stand over the figures below.")
    return [Working(_("Place as imported"), why, str(place))]


def _places(history: History) -> dict[Badge, int]:
    recorded = history.state.get("recorded")
    if not recorded or recorded["basis"] != _basis(history):
        return {}
    return {int(badge): int(place) for badge, place in recorded["places"].items()}


def _basis(history: History) -> str:
    results = [(each.players, each.status.value, each.result) for each in history.meetings]
    field = sorted((each.badge, each.disqualified) for each in history.entrants)
    return hashlib.sha256(repr((results, field)).encode()).hexdigest()[:16]
