from argparse import Namespace
from datetime import datetime

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from tournaments.events import services
from tournaments.events.copying import copy_event
from tournaments.events.queries import event_line, loose_ends
from tournaments.formats import FORMATS
from tournaments.models import Event
from tournaments.shared.commands import Reply, Subcommands, add_set_argument, read_pairs
from tournaments.shared.queries.events import current_settings
from tournaments.shared.queries.series import find_series


def register(commands: Subcommands) -> None:
    parser = commands.add("create", create, "Create an event.")
    parser.add_argument("slug", metavar="SLUG")
    parser.add_argument("--format", required=True, help=", ".join(FORMATS))
    parser.add_argument("--name", default="")
    parser.add_argument("--seed", type=int, help="The same seed gives the same pairings.")
    parser.add_argument("--series", help="Put it in this series.")
    add_set_argument(parser)

    parser = commands.add_for_event("settings", settings, "Show or change an event's settings.")
    parser.add_argument("--name", default="")
    add_set_argument(parser)

    parser = commands.add_for_event("copy", copy, "Make a new event like this, with no results.")
    parser.add_argument("new", metavar="NEW")
    parser.add_argument("--name", default="")
    parser.add_argument("--with-players", action="store_true", help="Enter its players too.")

    commands.add("list", list_events, "List the events.")
    commands.add_for_event("finish", finish, "Name the champion and freeze the standings.")
    commands.add_for_event("reopen", reopen, "Reopen a finished event.")
    parser = commands.add_for_event("delete", delete, "Delete an event and all of its results.")
    parser.add_argument("--yes", action="store_true", help="Go ahead.")


def create(options: Namespace) -> Reply:
    event = services.create_event(
        slug=options.slug,
        format=options.format,
        name=options.name,
        seed=options.seed,
        settings=read_pairs(options.set),
        series=None if options.series is None else find_series(options.series),
    )
    return Reply(_("Created %s.") % event.name, {"event": event.slug, "seed": event.seed})


def copy(event: Event, options: Namespace) -> Reply:
    new = copy_event(
        source=event, slug=options.new, name=options.name, with_players=options.with_players
    )
    data = {"event": new.slug, "seed": new.seed, "players": new.entries.count()}
    return Reply(_("Created %s.") % new.name, data)


def settings(event: Event, options: Namespace) -> Reply:
    if options.set or options.name:
        event = services.edit_event(
            event=event, name=options.name, settings=read_pairs(options.set)
        )
    current = current_settings(event)
    shown = {
        key: value.astimezone(event.zone) if isinstance(value, datetime) else value
        for key, value in current.items()
    }
    return Reply(data=current, table=[{"key": key, "value": shown[key]} for key in shown])


def list_events(options: Namespace) -> Reply:
    rows = [event_line(each) for each in Event.objects.prefetch_related("stages")]
    return Reply(data=rows, table=rows)


def finish(event: Event, options: Namespace) -> Reply:
    winners = services.finish_event(event=event)
    lines = [_("%s is finished.") % event.name]
    if winners:
        lines.append(_("Champion: %s") % ", ".join(row.label for row in winners))
    if winners and event.prize:
        lines.append(_("Prize: %s") % event.prize)
    if cautions := loose_ends(event, winners):
        lines += [*cautions, _("To play on, run: event reopen %s") % event.slug]
    names = [row.entry.name for row in winners]
    return Reply("\n".join(lines), {"champions": names, "prize": event.prize, "cautions": cautions})


def reopen(event: Event, options: Namespace) -> Reply:
    services.reopen_event(event=event)
    return Reply(_("Reopened %s.") % event.name)


def delete(event: Event, options: Namespace) -> Reply:
    if not options.yes:
        raise Refused(_("This deletes %s and all of its results. Add --yes.") % event.name)
    services.delete_event(event=event)
    return Reply(_("Deleted %s.") % event.name)
