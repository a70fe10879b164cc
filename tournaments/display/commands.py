from argparse import Namespace

from django.utils.translation import gettext as _

from brawlboard.core.errors import NotFound
from tournaments.display import services
from tournaments.models import Event
from tournaments.names import tidy_text
from tournaments.shared.commands import Reply, Subcommands
from tournaments.shared.queries.events import find_event
from tournaments.shared.queries.players import find_entry


def register(commands: Subcommands) -> None:
    parser = commands.add_for_event("announce", announce, "Tell the whole hall something.")
    parser.add_argument("text", metavar="TEXT", help="In quotes, if it has spaces.")
    commands.add_for_event("awards", list_awards, "List the awards, as things stand.")
    parser = commands.add_for_event("award", award, "Give a player an award of your own.")
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("title", metavar="TITLE")
    parser.add_argument("--take-back", action="store_true")


def announce(event: Event, options: Namespace) -> Reply:
    text = services.announce(event=event, text=options.text, by=None).text
    return Reply(_("Announced: %s") % text, {"event": event.slug, "announcement": text})


def list_awards(event: Event, options: Namespace) -> Reply:
    from tournaments.display.queries.awards import awards_of  # It brings numpy, which is slow.

    rows = [
        {
            "title": each.title,
            "name": each.entry.name,
            "badge": each.entry.badge,
            "reason": each.reason,
        }
        for each in awards_of(event)
    ]
    return Reply("" if rows else _("Nobody has an award yet."), {"awards": rows}, table=rows)


def award(event: Event, options: Namespace) -> Reply:
    entry, title = find_entry(event, options.name), tidy_text(options.title)
    if not options.take_back:
        services.give_award(entry=entry, title=title, by=None)
    elif given := entry.awards.filter(title=title).first():
        services.take_back_award(event=event, award_id=given.pk, by=None)
    else:
        details = {"name": event.label(entry), "title": title[:70]}
        raise NotFound(_('%(name)s has been given no award called "%(title)s".') % details)
    return list_awards(find_event(event.slug), options)
