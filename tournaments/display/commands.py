from argparse import Namespace

from django.utils.translation import gettext as _

from tournaments.display import services
from tournaments.models import Event
from tournaments.shared.commands import Reply, Subcommands


def register(commands: Subcommands) -> None:
    parser = commands.add_for_event("announce", announce, "Tell the whole hall something.")
    parser.add_argument("text", metavar="TEXT", help="In quotes, if it has spaces.")


def announce(event: Event, options: Namespace) -> Reply:
    text = services.announce(event=event, text=options.text, by=None).text
    return Reply(_("Announced: %s") % text, {"event": event.slug, "announcement": text})
