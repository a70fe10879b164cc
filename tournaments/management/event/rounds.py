from argparse import Namespace

from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict
from tournaments.formats import FORMATS
from tournaments.formats.pairing.reasons import in_words
from tournaments.management.event.base import Reply, Subcommands, add_set_argument, read_pairs
from tournaments.models import Event, Stage
from tournaments.selectors.drafts import Draft
from tournaments.selectors.events import find_event
from tournaments.selectors.progress import cut_into, next_stage
from tournaments.selectors.rooms import tables_for
from tournaments.selectors.roster import Roster, find_entry
from tournaments.services import rounds, stages


def register(commands: Subcommands) -> None:
    parser = commands.add_for_event("pair", pair, "Start, or pair the next round or stage.")
    parser.add_argument("--preview", action="store_true", help="Show a round, unpublished.")
    parser.add_argument(
        "--through", action="append", default=[], metavar="NAME", help="Wins a tie at the cut."
    )
    parser.add_argument("--by-lot", action="store_true", help="Draw lots for a tie at the cut.")
    parser = commands.add_for_event("swap", swap, "Swap two players in a previewed round.")
    parser.add_argument("names", nargs=2, metavar="NAME")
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


def pair(event: Event, options: Namespace) -> Reply:
    paired = rounds.pair_next(
        event=event,
        publish=not options.preview,
        prefer=[find_entry(event, name) for name in options.through],
        by_lot=options.by_lot,
    )
    if paired.stage.draft:
        return _preview(paired.stage, *paired.cautions)
    done = (
        _("Paired round %d.") % paired.round
        if paired.round
        else _("Started stage %d.") % paired.stage.number
    )
    data = {"stage": paired.stage.number, "round": paired.round, "cautions": paired.cautions}
    return Reply("\n".join([done, *paired.cautions]), data)


def swap(event: Event, options: Namespace) -> Reply:
    one, other = (find_entry(event, name) for name in options.names)
    rounds.swap_players(one=one, other=other)
    return _preview(find_event(event.slug).stage)


def unpair(event: Event, options: Namespace) -> Reply:
    if event.stage.draft:
        rounds.discard_draft(event=event)
        return Reply(_("Discarded the previewed round."))
    rounds.undo_round(event=event, with_results=options.with_results)
    return Reply(_("Undid the last pairing."))


def seat(event: Event, options: Namespace) -> Reply:
    return Reply(_("Matches added: %d.") % rounds.seat_latecomers(event=event))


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


def _preview(stage: Stage, *cautions: str) -> Reply:
    draft, roster = Draft.of(stage), Roster(stage.event)
    fixtures = draft.fixtures if draft else []
    rows = [
        {
            "table": table,
            "players": [roster.label(roster.by_badge[b]) for b in fixture.players if b is not None],
            "why": in_words(fixture.reason),
        }
        for fixture, table in zip(fixtures, tables_for(stage, fixtures), strict=True)
    ]
    hint = _("Not published yet. Run pair again, without --preview, to publish it.")
    return Reply("\n".join([*cautions, hint]), {"preview": rows}, table=rows)
