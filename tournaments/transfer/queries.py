"""The standings and the matches, as files to take away. They hold nothing private."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from tournaments.display.queries.standings import standings_json
from tournaments.files.writing import Cell, Formatted, write_csv, write_xlsx
from tournaments.models import Event
from tournaments.shared.queries.matches import matches_json
from tournaments.shared.queries.players import Roster

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}

Table = tuple[list[str], list[list[Cell]]]


@dataclass(frozen=True)
class Export:
    as_json: Callable[[Event], dict[str, Any]]
    as_table: Callable[[Event, dict[str, Any]], Table]


def _standings_table(event: Event, data: dict[str, Any]) -> Table:
    rows = data["standings"]
    header = list(dict.fromkeys(["rank", "name", *(key for row in rows for key in row)]))
    return header, [[_figure(key, row.get(key)) for key in header] for row in rows]


def _figure(key: str, value: Any) -> Cell:
    is_average = key in ("average", "event_average") and value is not None
    return Formatted(value, float(value), "#.000") if is_average else value


def _time(local: datetime) -> Cell:
    """A workbook's times have no zone, so one in the hour that the clocks repeat stays text."""
    text = local.isoformat(sep=" ")
    return (
        text if local.fold else Formatted(text, local.replace(tzinfo=None), "yyyy-mm-dd hh:mm:ss")
    )


def _matches_table(event: Event, data: dict[str, Any]) -> Table:
    """Uses the columns of a results file, so that the confirmed rows can be imported elsewhere."""
    roster = Roster(event)
    header = ["id", "stage", "round", "bracket", "table", "player", "opponent", "result"]
    header += ["scores", "status", "winner", "check", "time"]
    rows = []
    for match in data["matches"]:
        names = [roster.label(roster.by_badge[b]) if b is not None else "" for b in match["badges"]]
        cells = match | {"player": names[0] if names else "", "opponent": ", ".join(names[1:])}
        if match["time"]:
            local = datetime.fromisoformat(match["time"]).astimezone(event.zone)
            cells["time"] = _time(local)
        rows.append([cells[key] for key in header])
    return header, rows


EXPORTS = {
    "standings": Export(standings_json, _standings_table),
    "matches": Export(matches_json, _matches_table),
}


def export_file(event: Event, what: str, kind: str) -> bytes:
    """`what` is a key of EXPORTS, and `kind` one of CONTENT_TYPES."""
    export = EXPORTS[what]
    data = export.as_json(event)
    if kind == "json":
        return json.dumps(data, ensure_ascii=False).encode()
    header, rows = export.as_table(event, data)
    return write_csv(header, rows) if kind == "csv" else write_xlsx(header, rows, title=what)
