from argparse import Namespace
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from tournaments.files.exports import CONTENT_TYPES, export_file
from tournaments.management.event.base import Reply, Subcommands
from tournaments.models import Event
from tournaments.selectors.matches import matches_json
from tournaments.selectors.standings import standings_json


def register(commands: Subcommands) -> None:
    for parser in (
        commands.add_for_event("standings", standings, "Show the standings, best first."),
        commands.add_for_event("matches", matches, "List the matches."),
    ):
        parser.add_argument(
            "--output", type=Path, metavar="FILE", help="Write a .csv, .xlsx or .json file."
        )


def standings(event: Event, options: Namespace) -> Reply:
    if options.output:
        return _write(event, "standings", options.output)
    data = standings_json(event)
    return Reply(data=data, table=[_standing_line(row) for row in data["standings"]])


def matches(event: Event, options: Namespace) -> Reply:
    if options.output:
        return _write(event, "matches", options.output)
    data = matches_json(event)
    shown = ("id", "round", "bracket", "table", "players", "status", "result", "winner")
    return Reply(data=data, table=[{key: row[key] for key in shown} for row in data["matches"]])


def _standing_line(row: dict[str, Any]) -> dict[str, Any]:
    return {key: row.get(key) for key in ("rank", "name", "badge", "fighter", "points")} | {
        "matches": f"{row['matches_won']}-{row['matches_lost']}",
        "rounds": f"{row['rounds_won']}-{row['rounds_lost']}",
        "average": row["average"],
    }


def _write(event: Event, what: str, path: Path) -> Reply:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in CONTENT_TYPES:
        raise Refused(_("%s must end in .csv, .xlsx or .json.") % path.name)
    path.write_bytes(export_file(event, what, kind))
    return Reply(_("Wrote %s.") % path)
