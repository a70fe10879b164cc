from argparse import Namespace

from django.utils.translation import gettext as _

from tournaments.files.reading import RESULTS
from tournaments.models import Event
from tournaments.paper import services
from tournaments.results.queries import count_by_status
from tournaments.shared.commands import Reply, Subcommands, add_file_arguments, rows_from


def register(commands: Subcommands) -> None:
    parser = commands.add_for_event(
        "import-cards", import_cards, "Take the lines of paper scorecards from a file."
    )
    add_file_arguments(parser)
    parser.add_argument("--again", action="store_true", help="Take a file that came before.")


def import_cards(event: Event, options: Namespace) -> Reply:
    count = services.import_cards(
        event=event, rows=rows_from(options, RESULTS), again=options.again
    )
    statuses = count_by_status(event)
    totals = {"imported": count} | {
        status: statuses[status] for status in ("confirmed", "pending", "disputed")
    }
    text = _(
        "Card lines imported: %(imported)d. The event's matches are now %(confirmed)d confirmed, "
        "%(pending)d pending and %(disputed)d disputed."
    )
    return Reply(text % totals, totals)
