from argparse import Namespace
from pathlib import Path

from django.utils.translation import gettext as _

from brawlboard.core.limits import MAX_BODY_BYTES
from tournaments.checks.submission import Submission
from tournaments.files.records import read_record
from tournaments.management.event.base import Reply, Subcommands
from tournaments.models import Event
from tournaments.selectors.matches import match_json
from tournaments.selectors.multiplayer import Sitting
from tournaments.services.multiplayer import enter_table


def register(commands: Subcommands) -> None:
    parser = commands.add_for_event("table-result", table_result, "Enter a table's result.")
    parser.add_argument("table", metavar="TABLE", type=int, help="Its number in this seating.")
    parser.add_argument(
        "result",
        metavar="RESULT",
        nargs="?",
        default="",
        help='Each round\'s winner or points in seat order, as "Ada; tie; 42 31.5 20", or just '
        '"winner Ada".',
    )
    parser.add_argument("--record", type=Path, metavar="FILE", help="A game record, to replay.")


def table_result(event: Event, options: Namespace) -> Reply:
    record = None
    if options.record:
        with options.record.open("rb") as file:
            record = read_record(file.read(MAX_BODY_BYTES + 1))
    submission = Submission(options.result, record=record)
    match = enter_table(event=event, table=options.table, submission=submission)
    details = {"table": match.table, "winners": ", ".join(Sitting(match).winners)}
    return Reply(_("Table %(table)d goes to %(winners)s.") % details, match_json(match))
