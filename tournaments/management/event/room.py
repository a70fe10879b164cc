from argparse import Namespace

from django.utils.translation import gettext as _

from tournaments.management.event.base import Reply, Subcommands
from tournaments.models import Event
from tournaments.selectors.events import find_event
from tournaments.selectors.matches import find_match
from tournaments.selectors.roster import find_entry
from tournaments.services import clock, picks, room

CLOCK_ACTIONS = {
    "pause": clock.pause_clock,
    "resume": clock.resume_clock,
    "clear": clock.clear_clock,
}


def register(commands: Subcommands) -> None:
    commands.add_for_event("open-check-in", open_check_in, "Mark everyone as not here yet.")
    parser = commands.add_for_event("check-in", check_in, "Check players in, or everyone.")
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser = commands.add_for_event("disqualify", disqualify, "Take a player out, unranked.")
    parser.add_argument("name", metavar="NAME")

    parser = commands.add_for_event("fix-table", fix_table, "Keep a player at one table.")
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("table", metavar="TABLE", type=int, nargs="?", help="Leave out to undo.")
    parser = commands.add_for_event("move", move, "Move a match to another table.")
    parser.add_argument("match", metavar="MATCH_ID", type=int)
    parser.add_argument("table", metavar="TABLE", type=int)

    parser = commands.add_for_event("clock", run_clock, "Show or change the round clock.")
    parser.add_argument("action", nargs="?", choices=["start", "add", *CLOCK_ACTIONS])
    parser.add_argument("minutes", metavar="MINUTES", type=int, nargs="?")

    parser = commands.add_for_event("pick", pick, "Pick a player's fighter for a Swiss-6 match.")
    parser.add_argument("match", metavar="MATCH_ID", type=int)
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("fighter", metavar="FIGHTER")


def open_check_in(event: Event, options: Namespace) -> Reply:
    room.open_check_in(event=event)
    return Reply(_("Check-in is open. Only those who check in will be paired."))


def check_in(event: Event, options: Namespace) -> Reply:
    badges = [find_entry(event, name).badge for name in options.names]
    return Reply(_("Checked in: %d.") % room.check_in(event=event, badges=badges or None))


def disqualify(event: Event, options: Namespace) -> Reply:
    entry = find_entry(event, options.name)
    room.disqualify_player(entry=entry)
    return Reply(_("%s is disqualified.") % entry)


def fix_table(event: Event, options: Namespace) -> Reply:
    entry = find_entry(event, options.name)
    room.fix_table(entry=entry, table=options.table)
    done = _("%(name)s stays at table %(table)s.") if options.table else _("%(name)s may move.")
    return Reply(done % {"name": entry, "table": options.table})


def move(event: Event, options: Namespace) -> Reply:
    room.move_match(match=find_match(event, options.match), table=options.table)
    return Reply(_("Match %(match)d is at table %(table)d.") % vars(options))


def run_clock(event: Event, options: Namespace) -> Reply:
    if options.action == "start":
        clock.start_clock(event=event, minutes=options.minutes)
    elif options.action == "add":
        clock.extend_clock(event=event, minutes=options.minutes)
    elif options.action:
        CLOCK_ACTIONS[options.action](event=event)
    stage = find_event(event.slug).stage
    data = {"seconds_left": stage.seconds_left, "running": stage.clock_ends_at is not None}
    if stage.seconds_left is None:
        return Reply(_("The clock has not been started."), data)
    state = _("%s left.") if data["running"] else _("Paused, with %s left.")
    return Reply(state % stage.time_left, data)


def pick(event: Event, options: Namespace) -> Reply:
    player = find_entry(event, options.name)
    picks.pick_fighter(
        match=find_match(event, options.match), player=player, fighter=options.fighter
    )
    return Reply(_("%s has picked.") % player)
