"""The standings and the matches, as files to take away. They hold nothing private."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop

from tournaments.display.queries.standings import standings_json
from tournaments.files.writing import Cell, Formatted, average_cell, write_sheet
from tournaments.models import Event
from tournaments.shared.queries.matches import matches_json
from tournaments.shared.queries.players import Roster
from tournaments.shared.queries.stages import outline_of, stages_so_far
from tournaments.standings.metrics import TIEBREAKS

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}

# Those that are not just the key with a capital. An importer must still know each column by it.
HEADINGS = {
    "id": gettext_noop("Match"),
    "waiting": gettext_noop("Results waiting"),
    "event_matches_won": gettext_noop("Matches won, all stages"),
    "event_matches_lost": gettext_noop("Matches lost, all stages"),
    "event_matches_drawn": gettext_noop("Matches drawn, all stages"),
    "event_rounds_won": gettext_noop("Rounds won, all stages"),
    "event_rounds_lost": gettext_noop("Rounds lost, all stages"),
    "event_average": gettext_noop("Average, all stages"),
}

Table = tuple[list[str], list[list[Cell]]]


@dataclass(frozen=True)
class Export:
    as_json: Callable[[Event], dict[str, Any]]
    as_table: Callable[[Event, dict[str, Any], bool], Table]


def wants_readable(request: HttpRequest, kind: str) -> bool:
    """Scripts fetch CSV, so its address keeps their columns, and the links on pages ask."""
    return request.GET.get("headings", "keys" if kind == "csv" else "readable") == "readable"


def heading_of(key: str) -> str:
    return gettext(HEADINGS[key]) if key in HEADINGS else key.replace("_", " ").capitalize()


def _standings_table(event: Event, data: dict[str, Any], readable: bool) -> Table:
    keys = list(dict.fromkeys(["rank", "name", *(key for row in data["standings"] for key in row)]))
    rows = [[_figure(key, row.get(key), readable) for key in keys] for row in data["standings"]]
    if not readable:
        return keys, rows
    labels = {key: metric.label for key, metric in TIEBREAKS.items()}
    for stage in stages_so_far(event):
        labels |= stage.rules.columns(outline_of(stage))
    return [gettext(labels[key]) if key in labels else heading_of(key) for key in keys], rows


def _figure(key: str, value: str | float | None, readable: bool) -> Cell:
    if key in ("average", "event_average") and isinstance(value, str):
        return average_cell(value)
    if readable and isinstance(value, float):  # Only rates are not whole.
        return Formatted(f"{value:.2%}", value, "0.00%")
    return value


def _time(local: datetime, readable: bool) -> Cell:
    """A sheet's times have no zone, so one in the hour that the clocks repeat stays text."""
    exact, plain = local.isoformat(sep=" "), local.replace(tzinfo=None)
    if local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset():
        return exact
    return Formatted(plain.isoformat(sep=" ") if readable else exact, plain, "yyyy-mm-dd hh:mm:ss")


def _matches_table(event: Event, data: dict[str, Any], readable: bool) -> Table:
    """Uses the columns of a results file, so that the confirmed rows can be imported elsewhere."""
    roster = Roster(event)
    keys = ["id", "stage", "round", "bracket", "table", "player", "opponent", "result"]
    keys += ["scores", "status", "winner", "check", "time"]
    rows = []
    for match in data["matches"]:
        names = [roster.label(roster.by_badge[b]) if b is not None else "" for b in match["badges"]]
        cells = match | {"player": names[0] if names else "", "opponent": ", ".join(names[1:])}
        if match["time"]:
            local = datetime.fromisoformat(match["time"]).astimezone(event.zone)
            cells["time"] = _time(local, readable)
        if readable and match["result"]:  # A spreadsheet would open 2-1 as a date.
            cells["result"] = match["result"].replace("-", "–")
        rows.append([cells[key] for key in keys])
    return [*map(heading_of, keys)] if readable else keys, rows


EXPORTS = {
    "standings": Export(standings_json, _standings_table),
    "matches": Export(matches_json, _matches_table),
}


def export_file(event: Event, what: str, kind: str, *, readable: bool = False) -> bytes:
    """`what` is a key of EXPORTS, and `kind` one of CONTENT_TYPES. `readable` is for people."""
    export = EXPORTS[what]
    data = export.as_json(event)
    if kind == "json":
        return json.dumps(data, ensure_ascii=False).encode()
    return write_sheet(kind, *export.as_table(event, data, readable), title=what)
