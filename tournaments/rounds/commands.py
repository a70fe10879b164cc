"""The commands for rounds, stages and the room."""

from argparse import Namespace
from pathlib import Path

from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict, Refused
from tournaments.files.reading import PAIRINGS
from tournaments.formats import FORMATS
from tournaments.models import Event
from tournaments.results.services.picking import pick_fighter
from tournaments.rounds.drafts import drafted_stage
from tournaments.rounds.queries import preview_round
from tournaments.rounds.services import pairing, room, seeding, stages
from tournaments.shared.commands import Reply, Subcommands, add_set_argument, read_pairs, rows_from
from tournaments.shared.queries.events import find_event
from tournaments.shared.queries.matches import find_match
from tournaments.shared.queries.players import Roster, find_entry
from tournaments.shared.queries.stages import cut_into, next_stage


def register(commands: Subcommands) -> None:
    parser = commands.add_for_event("pair", pair, "Start, or pair the next round or stage.")
    when = parser.add_mutually_exclusive_group()
    when.add_argument("--preview", action="store_true", help="Show it to the desk alone.")
    when.add_argument(
        "--as-previewed", action="store_true", help="Publish the preview, unless it is out of date."
    )
    parser.add_argument(
        "--through", action="append", default=[], metavar="NAME", help="Wins a tie at the cut."
    )
    parser.add_argument("--by-lot", action="store_true", help="Draw lots for a tie at the cut.")
    parser.add_argument(
        "--from", dest="file", type=Path, help="The next Swiss round as given: player, opponent."
    )
    parser.add_argument("--encoding", default="", help="For a file that is misread, as shift_jis.")
    parser = commands.add_for_event("seed", seed, "Seed the players from the event's series.")
    parser.add_argument("basis", metavar="|".join(seeding.BASES))
    parser = commands.add_for_event("swap", swap, "Swap two players in a preview.")
    parser.add_argument("names", nargs=2, metavar="NAME")
    parser = commands.add_for_event("reseed", reseed, "Change a seed in a previewed start or cut.")
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("seed", metavar="SEED", type=int)
    parser = commands.add_for_event("unpair", unpair, "Undo the last round, or the start.")
    parser.add_argument("--with-results", action="store_true", help="Void its results too.")
    commands.add_for_event("seat", seat, "Seat latecomers in this round, using up its bye.")

    parser = commands.add_for_event("add-stage", add_stage, "Add a stage after the last.")
    parser.add_argument("--format", required=True, help=", ".join(FORMATS))
    parser.add_argument("--cut", type=int, metavar="N", help="How many come through to it.")
    add_set_argument(parser)
    commands.add_for_event("remove-stage", remove_stage, "Remove the last stage, if unstarted.")
    commands.add_for_event("stages", list_stages, "List the stages.")
    commands.add_for_event("cut", cut, "Show who would reach the next stage, and any tie.")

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


def pair(event: Event, options: Namespace) -> Reply:
    if not options.as_previewed:
        paired = pairing.pair_next(
            event=event,
            publish=not options.preview,
            prefer=[find_entry(event, name) for name in options.through],
            by_lot=options.by_lot,
            given=rows_from(options, PAIRINGS) if options.file else None,
        )
    elif options.through or options.file:
        raise Refused(_("Give --through and --from with --preview, and then --as-previewed alone."))
    else:
        paired = pairing.publish_draft(event=event)
    data = {"stage": paired.stage.number, "round": paired.round, "cautions": paired.cautions}
    if options.preview:
        return _preview(event, *paired.cautions, **data)
    done = (
        _("Paired round %d.") % paired.round
        if paired.round
        else _("Started stage %d.") % paired.stage.number
    )
    return Reply("\n".join([done, *paired.cautions]), data)


def seed(event: Event, options: Namespace) -> Reply:
    seeded = seeding.seed_event(event=event, basis=options.basis)
    rows = [{"seed": each.seed, "name": each.name, "badge": each.badge} for each in seeded]
    return Reply(data={"seeds": rows}, table=rows)


def swap(event: Event, options: Namespace) -> Reply:
    one, other = (find_entry(event, name) for name in options.names)
    pairing.swap_players(one=one, other=other)
    return _preview(event)


def reseed(event: Event, options: Namespace) -> Reply:
    pairing.reseed_player(entry=find_entry(event, options.name), seed=options.seed)
    return _preview(event)


def unpair(event: Event, options: Namespace) -> Reply:
    if drafted_stage(event):
        pairing.discard_draft(event=event)
        return Reply(_("Discarded the previewed round."))
    pairing.undo_round(event=event, with_results=options.with_results)
    return Reply(_("Undid the last pairing."))


def seat(event: Event, options: Namespace) -> Reply:
    return Reply(_("Matches added: %d.") % pairing.seat_latecomers(event=event))


def add_stage(event: Event, options: Namespace) -> Reply:
    stage = stages.add_stage(
        event=event, format=options.format, cut=options.cut, settings=read_pairs(options.set)
    )
    return Reply(_("Added stage %d.") % stage.number, {"stage": stage.number})


def remove_stage(event: Event, options: Namespace) -> Reply:
    stages.remove_last_stage(event=event)
    return Reply(_("Removed the last stage."))


def list_stages(event: Event, options: Namespace) -> Reply:
    rows = [
        {"stage": each.number, "format": each.format, "cut": each.cut, "started": each.started}
        for each in event.stages.all()
    ]
    return Reply(data=rows, table=rows)


def cut(event: Event, options: Namespace) -> Reply:
    stage = next_stage(event)
    if stage is None:
        raise Conflict(_("No stage follows this one. Add one with add-stage."))
    found, roster = cut_into(stage), Roster(event)
    rows = [
        {
            "seed": found.through.index(badge) + 1 if badge in found.through else None,
            "name": roster.by_badge[badge].name,
            "badge": badge,
            "tied": badge in found.tied,
        }
        for badge in dict.fromkeys(found.through + found.tied)
    ]
    return Reply(data=rows, table=rows)


def _preview(event: Event, *cautions: str, **data: object) -> Reply:
    stage = drafted_stage(find_event(event.slug))
    if not (stage and (preview := preview_round(stage))):
        raise Conflict(_("No round is waiting to be published."))
    rows = [
        {"table": row.table, "players": [each.label for each in row.players], "why": row.reason}
        | ({} if preview.is_paired else {"round": row.round})
        for row in preview.rows
    ]
    seeds = [
        {"seed": each.seed, "name": each.entry.name, "badge": each.entry.badge, "group": each.group}
        for each in preview.starters
    ]
    lines = [*cautions, *preview.busy]
    if preview.has_seeds or preview.is_cut:
        order = ", ".join(f"{each.seed}. {each.label}" for each in preview.starters)
        lines.append(_("Seeds: %s") % order)
    lines.append(_("Not published yet. Run pair again, without --preview, to publish it."))
    return Reply("\n".join(lines), data | {"preview": rows, "seeds": seeds}, table=rows)


CLOCK_ACTIONS = {
    "pause": room.pause_clock,
    "resume": room.resume_clock,
    "clear": room.clear_clock,
}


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
        room.start_clock(event=event, minutes=options.minutes)
    elif options.action == "add":
        room.extend_clock(event=event, minutes=options.minutes)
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
    pick_fighter(match=find_match(event, options.match), player=player, fighter=options.fighter)
    return Reply(_("%s has picked.") % player)
