"""The commands that enter and change results."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.utils.translation import gettext as _

from brawlboard.core.limits import MAX_BODY_BYTES
from tournaments.checks.submission import Submission
from tournaments.files.records import read_record
from tournaments.imports.commands import add_import_arguments, run_import
from tournaments.models import Event, Match
from tournaments.results.services import result_files, rulings
from tournaments.results.services.rulings import enter_table
from tournaments.shared.commands import Reply, Subcommands
from tournaments.shared.queries.matches import find_match, match_json
from tournaments.shared.queries.multiplayer import TableMatch


def register(commands: Subcommands) -> None:
    parser = commands.add_for_event("import-results", import_results, "Enter results from a file.")
    add_import_arguments(parser, may_repeat=True)

    parser = commands.add_for_event("correct", correct, "Change a match's result, or void it.")
    _add_ruling_arguments(parser)
    parser.add_argument(
        "--cascade", action="store_true", help="Go ahead even if later matches must be replayed."
    )
    _add_ruling_arguments(
        commands.add_for_event("settle", settle, "Rule on a pending or disputed match.")
    )
    commands.add_for_event("confirm-all", confirm_all, "Confirm every pending report.")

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


def import_results(event: Event, options: Namespace) -> Reply:
    return run_import(result_files.ResultImporter(event), options)


def correct(event: Event, options: Namespace) -> Reply:
    match = find_match(event, options.match)
    if options.result.strip().lower() == "void":
        return _ruling(rulings.void_match(match=match, cascade=options.cascade))
    submission = _submission(options)
    return _ruling(
        rulings.correct_result(match=match, submission=submission, cascade=options.cascade)
    )


def settle(event: Event, options: Namespace) -> Reply:
    match = find_match(event, options.match)
    return _ruling(rulings.settle_match(match=match, submission=_submission(options)))


def confirm_all(event: Event, options: Namespace) -> Reply:
    count = rulings.confirm_matches(event=event)
    return Reply(_("Reports confirmed: %d.") % count, {"confirmed": count})


def _add_ruling_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("match", metavar="MATCH_ID", type=int)
    parser.add_argument("result", metavar="RESULT", help="As its first player saw it, or void.")
    parser.add_argument("--scores", default="", help='Each round\'s, as "42:31.5 20:38 40:29".')
    parser.add_argument("--player-fighter", default="", help="In Swiss-6, its first player's.")
    parser.add_argument("--opponent-fighter", default="", help="In Swiss-6, the other's.")


def _submission(options: Namespace) -> Submission:
    return Submission(
        result=options.result,
        scores=options.scores,
        player_fighter=options.player_fighter,
        opponent_fighter=options.opponent_fighter,
    )


def _ruling(match: Match) -> Reply:
    details = {"number": match.number, "result": match.result or match.status}
    return Reply(_("Match %(number)d is now %(result)s.") % details, match_json(match))


def table_result(event: Event, options: Namespace) -> Reply:
    record = None
    if options.record:
        with options.record.open("rb") as file:
            record = read_record(file.read(MAX_BODY_BYTES + 1))
    submission = Submission(options.result, record=record)
    match = enter_table(event=event, table=options.table, submission=submission)
    details = {"table": match.table, "winners": ", ".join(TableMatch(match).winners)}
    return Reply(_("Table %(table)d goes to %(winners)s.") % details, match_json(match))
