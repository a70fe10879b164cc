"""The commands that print or save an event's results, and that bring an event in."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from brawlboard.storage.disk import replacing
from tournaments.display.queries.standings import standings_json
from tournaments.events.queries import event_line
from tournaments.events.services import check_slug
from tournaments.formats.options import BadSetting
from tournaments.models import Event
from tournaments.shared.commands import Reply, Subcommands, add_set_argument, read_pairs
from tournaments.shared.queries.matches import matches_json
from tournaments.shared.queries.series import find_series
from tournaments.transfer.queries import CONTENT_TYPES, export_file


def register(commands: Subcommands) -> None:
    for parser in (
        commands.add_for_event("standings", standings, "Show the standings, best first."),
        commands.add_for_event("matches", matches, "List the matches."),
    ):
        parser.add_argument(
            "--output", type=Path, metavar="FILE", help="Write a .csv, .xlsx or .json file."
        )

    parser = commands.add_for_event("export", export, "Write the whole event to a JSON file.")
    parser.add_argument("file", metavar="FILE", type=Path)

    parser = commands.add("restore", restore, "Add the event in a file that export wrote.")
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--slug", default="", help="Another address, as for a copy.")

    parser = commands.add("import", import_event, "Add a tournament from Challonge's JSON.")
    parser.add_argument("slug", metavar="SLUG")
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--series", help="Put it in this series.")
    add_set_argument(parser)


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
    return write_table(path, lambda kind: export_file(event, what, kind))


def write_table(path: Path, content_as: Callable[[str], bytes]) -> Reply:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in CONTENT_TYPES:
        raise Refused(_("%s must end in .csv, .xlsx or .json.") % path.name)
    path.write_bytes(content_as(kind))
    return Reply(_("Wrote %s.") % path)


def export(event: Event, options: Namespace) -> Reply:
    # These are slow to import, and the other commands do without them.
    from brawlboard.storage.backups.write import check_fit_to_replace
    from tournaments.transfer.services import export_event

    check_fit_to_replace(options.file)
    with replacing(options.file) as draft, draft.open("wb") as file:
        export_event(event=event, file=file)
    done = _("Exported %(event)s to %(file)s. It holds private links, so keep it safe.")
    data = {"event": event.slug, "file": str(options.file)}
    return Reply(done % {"event": event.name, "file": options.file}, data)


def restore(options: Namespace) -> Reply:
    from tournaments.transfer.services import restore_event

    try:
        with options.file.open("rb") as file:
            restored = restore_event(file=file, slug=options.slug)
    except BadSetting as taken:
        raise Refused(_("%s Choose another address with --slug.") % taken) from None
    event = restored.event
    done = _("Restored %(event)s as %(slug)s.") % {"event": event.name, "slug": event.slug}
    return Reply("\n".join([done, *restored.notes]), {"event": event.slug, "notes": restored.notes})


def import_event(options: Namespace) -> Reply:
    from tournaments.transfer.challonge.services import import_tournament

    check_slug(options.slug)
    with options.file.open("rb") as file:
        imported = import_tournament(
            file=file,
            slug=options.slug,
            series=None if options.series is None else find_series(options.series),
            settings=read_pairs(options.set),
        )
    event = imported.event
    counts = {"players": imported.players, "results": imported.results}
    return Reply(imported.summary, event_line(event) | counts)
