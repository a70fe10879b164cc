from argparse import Namespace

from django.utils.translation import gettext as _

from tournaments.imports.commands import add_import_arguments, run_import
from tournaments.models import Event
from tournaments.paper.services import card_files
from tournaments.results.queries import count_by_status
from tournaments.shared.commands import Reply, Subcommands


def register(commands: Subcommands) -> None:
    parser = commands.add_for_event(
        "import-cards", import_cards, "Take the lines of paper scorecards from a file."
    )
    add_import_arguments(parser, may_repeat=True)


def import_cards(event: Event, options: Namespace) -> Reply:
    reply = run_import(card_files.CardImporter(event), options)
    if "imported" not in reply.data:
        return reply
    statuses = count_by_status(event)
    totals = {status: statuses[status] for status in ("confirmed", "pending", "disputed")}
    now = _(
        "The event's matches are now %(confirmed)d confirmed, %(pending)d pending and "
        "%(disputed)d disputed."
    )
    summary, end, rest = reply.text.partition("\n")
    return Reply(f"{summary} {now % totals}{end}{rest}", reply.data | totals)
