from argparse import Namespace

from django.utils.translation import gettext as _

from brawlboard.core.addresses import absolute_url
from tournaments.codes import in_groups
from tournaments.imports.commands import add_import_arguments, run_import
from tournaments.models import Event
from tournaments.players.services import roster
from tournaments.players.services.roster_files import PlayerImporter
from tournaments.shared.commands import Reply, Subcommands
from tournaments.shared.queries.players import find_entry

NAME_HELP = "A name, or a badge number as #12."


def register(commands: Subcommands) -> None:
    add_import_arguments(
        commands.add_for_event("import-players", import_players, "Add players from a file.")
    )
    parser = commands.add_for_event("drop", drop, "Take a player out. Their results stay.")
    parser.add_argument("name", metavar="NAME", help=NAME_HELP)
    parser = commands.add_for_event("reinstate", reinstate, "Bring a dropped player back.")
    parser.add_argument("name", metavar="NAME", help=NAME_HELP)
    parser = commands.add_for_event("anonymize", anonymize, "Take a player's name out for good.")
    parser.add_argument("name", metavar="NAME", help=NAME_HELP)
    commands.add_for_event("links", links, "List each player's private link and challenge link.")


def import_players(event: Event, options: Namespace) -> Reply:
    return run_import(PlayerImporter(event), options)


def drop(event: Event, options: Namespace) -> Reply:
    entry = find_entry(event, options.name)
    roster.drop_player(entry=entry)
    return Reply(_("%s has dropped out.") % entry)


def anonymize(event: Event, options: Namespace) -> Reply:
    entry = roster.anonymize_player(entry=find_entry(event, options.name))
    return Reply(_("This player is now %s.") % entry.name)


def reinstate(event: Event, options: Namespace) -> Reply:
    entry = find_entry(event, options.name)
    roster.reinstate_player(entry=entry)
    return Reply(_("%s is back in.") % entry)


def links(event: Event, options: Namespace) -> Reply:
    rows = [
        {
            "name": entry.name,
            "badge": entry.badge,
            "token": entry.token,
            "url": absolute_url(entry.card_path),
            "challenge_url": absolute_url(entry.challenge_path),
            "private_code": in_groups(entry.private_code),
            "challenge_code": entry.challenge_code,
        }
        for entry in event.entries.all()
    ]
    return Reply("\n".join(f"#{row['badge']}\t{row['name']}\t{row['url']}" for row in rows), rows)
