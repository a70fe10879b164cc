from argparse import Namespace
from pathlib import Path

from django.utils.translation import gettext as _

from brawlboard.core.addresses import absolute_url
from brawlboard.core.errors import Refused
from brawlboard.storage.disk import replacing
from tournaments.codes import in_groups
from tournaments.imports.commands import add_import_arguments, run_import
from tournaments.models import Series
from tournaments.series.options import SERIES_OPTIONS
from tournaments.series.services import events, members, setup
from tournaments.shared.commands import (
    Reply,
    Subcommands,
    add_set_argument,
    read_pairs,
)
from tournaments.shared.queries.events import find_event
from tournaments.shared.queries.players import find_entry
from tournaments.shared.queries.series import find_member

NAME_HELP = "A name, or a badge number as #12."


def register(commands: Subcommands) -> None:
    parser = commands.add("create", create, "Create a series.")
    parser.add_argument("slug", metavar="SLUG")
    parser.add_argument("--name", default="")
    add_set_argument(parser)

    parser = commands.add_for_series("settings", settings, "Show or change the settings.")
    parser.add_argument("--name", default="")
    add_set_argument(parser)

    commands.add("list", list_series, "List the series.")
    add_import_arguments(
        commands.add_for_series("import-players", import_players, "Add members from a file.")
    )

    parser = commands.add_for_series("add", add, "Put an event in. Its players become members.")
    parser.add_argument("event", metavar="EVENT")
    parser.add_argument(
        "--match",
        action="append",
        default=[],
        metavar="PLAYER=MEMBER",
        help="Say who a player is, as #3=#12, or #3=new.",
    )
    parser = commands.add_for_series("remove", remove, "Take an event out. It keeps its results.")
    parser.add_argument("event", metavar="EVENT")

    parser = commands.add_for_series("merge", merge, "Make one member of two.")
    parser.add_argument("keep", metavar="KEEP", help=NAME_HELP)
    parser.add_argument("other", metavar="OTHER", help=NAME_HELP)

    commands.add_for_series("links", links, "List each member's pass and challenge link.")
    parser = commands.add_for_series("export", export, "Write the whole series to a JSON file.")
    parser.add_argument("file", metavar="FILE", type=Path)
    parser = commands.add("restore", restore, "Add the series in a file that export wrote.")
    parser.add_argument("file", metavar="FILE", type=Path)

    parser = commands.add_for_series("delete", delete, "Delete a series, and keep its events.")
    parser.add_argument("--yes", action="store_true", help="Go ahead.")


def create(options: Namespace) -> Reply:
    series = setup.create_series(
        slug=options.slug, name=options.name, settings=read_pairs(options.set)
    )
    return Reply(_("Created %s.") % series.name, {"series": series.slug})


def settings(series: Series, options: Namespace) -> Reply:
    if options.set or options.name:
        series = setup.edit_series(
            series=series, name=options.name, settings=read_pairs(options.set)
        )
    current = {option.key: getattr(series, option.key) for option in SERIES_OPTIONS}
    return Reply(data=current, table=[{"key": key, "value": current[key]} for key in current])


def list_series(options: Namespace) -> Reply:
    rows = [
        {"series": each.slug, "name": each.name, "events": [one.slug for one in each.events.all()]}
        for each in Series.objects.prefetch_related("events")
    ]
    return Reply(data=rows, table=rows)


def import_players(series: Series, options: Namespace) -> Reply:
    return run_import(members.MemberImporter(series), options)


def add(series: Series, options: Namespace) -> Reply:
    event = find_event(options.event)
    chosen = {
        find_entry(event, player).badge: None if who == "new" else find_member(series, who).badge
        for player, who in read_pairs(options.match).items()
    }
    found = events.add_event(series=series, event=event, chosen=chosen)
    rows = [
        {"player": str(each.entry), "member": str(each.entry.member), "new": not each.member}
        for each in found
    ]
    done = _("%(event)s is in %(series)s.") % {"event": event, "series": series}
    return Reply(done, {"series": series.slug, "event": event.slug, "players": rows}, table=rows)


def remove(series: Series, options: Namespace) -> Reply:
    event = find_event(options.event)
    events.take_event_out(series=series, event=event)
    return Reply(_("%(event)s is no longer in %(series)s.") % {"event": event, "series": series})


def merge(series: Series, options: Namespace) -> Reply:
    keep, other = find_member(series, options.keep), find_member(series, options.other)
    members.merge_members(keep=keep, other=other)
    return Reply(_("Merged %(other)s into %(keep)s.") % {"keep": keep, "other": other})


def links(series: Series, options: Namespace) -> Reply:
    rows = [
        {
            "name": member.name,
            "badge": member.badge,
            "token": member.token,
            "url": absolute_url(member.card_path),
            "challenge_url": absolute_url(member.challenge_path),
            "private_code": in_groups(member.private_code),
            "challenge_code": member.challenge_code,
        }
        for member in series.members.all()
    ]
    return Reply("\n".join(f"#{row['badge']}\t{row['name']}\t{row['url']}" for row in rows), rows)


def export(series: Series, options: Namespace) -> Reply:
    # These are slow to import, and the other commands do without them.
    from brawlboard.storage.backups.write import check_fit_to_replace
    from tournaments.series.services.archive import export_series

    check_fit_to_replace(options.file)
    with replacing(options.file) as draft, draft.open("wb") as file:
        export_series(series=series, file=file)
    done = _("Exported %(series)s to %(file)s. It holds passes, so keep it safe.")
    data = {"series": series.slug, "file": str(options.file)}
    return Reply(done % {"series": series.name, "file": options.file}, data)


def restore(options: Namespace) -> Reply:
    from tournaments.series.services.archive import restore_series

    with options.file.open("rb") as file:
        series, notes = restore_series(file=file)
    done = _("Restored %s.") % series.name
    return Reply("\n".join([done, *notes]), {"series": series.slug, "notes": notes})


def delete(series: Series, options: Namespace) -> Reply:
    if not options.yes:
        problem = _("This deletes %s, its members and their passes. Its events stay. Add --yes.")
        raise Refused(problem % series.name)
    setup.delete_series(series=series)
    return Reply(_("Deleted %s.") % series.name)
