"""A table's result: from a player, from the desk, or from a file.

Confirming, disputing, correcting and voiding go through `reports` and `results`, as for any match.
"""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from tournaments.checks.submission import Submission
from tournaments.files.rows import Row, RowProblems, read_number
from tournaments.formats.history import Status
from tournaments.formats.paired import latest_round
from tournaments.formats.tables import ROUNDS
from tournaments.models import Entry, Event, Match, Result, Stage
from tournaments.results.services.checking import Checker
from tournaments.results.services.claims import Report
from tournaments.results.services.multiplayer_versions import rule_on_table, take_report
from tournaments.results.services.results import changing_match
from tournaments.shared.journal import Actor, changing, write_log
from tournaments.shared.queries.multiplayer import find_table
from tournaments.shared.queries.stages import MAX_TABLE, load_history


def report_table(*, match: Match, player: Entry, submission: Submission) -> Report:
    with changing_match(match) as match:
        checker, is_new = Checker(match.stage), match.status == Status.OPEN
        checker.hours.check_started(checker.now)
        checker.hours.check_handed_in(checker.now)
        take_report(match, player, submission)
    return Report(match, is_new)


def enter_table(*, event: Event, table: int, submission: Submission, by: Actor = None) -> Match:
    """For the table with this number in the present seating."""
    with changing(event) as event:
        if not 1 <= table <= MAX_TABLE:
            raise Refused(_("There is no table %d.") % table)
        match = find_table(event.stage, _present_seating(event.stage), table)
        _enter(match, submission, Result.Source.DESK, by)
    return match


def import_tables(*, event: Event, rows: Sequence[Row], by: Actor = None) -> int:
    """Whole or not at all. A table's rounds may be in one row, or in a row each."""
    with changing(event) as event:
        stage, problems = event.stage, RowProblems()
        present = _present_seating(stage)
        tables: dict[tuple[int, int], list[Row]] = {}
        for row in rows:
            with problems.noting(row):
                tables.setdefault(_table_named(row, present), []).append(row)
        for (number, table), own in tables.items():
            with problems.noting(own[0]):
                submission = Submission("; ".join(row["result"] for row in own))
                _enter(find_table(stage, number, table), submission, Result.Source.FILE, by)
        problems.raise_if_any()
        if tables:
            write_log(event, gettext_noop("Imported results: %(count)d"), by=by, count=len(tables))
    return len(tables)


def _table_named(row: Row, present: int) -> tuple[int, int]:
    table = read_number(row["table"], "table", MAX_TABLE)
    if table is None:
        raise Refused(_("The table's number is missing."))
    if not row["result"]:
        raise Refused(_("The result is missing. Give each round's points or winner."))
    return read_number(row["seating"], "seating", ROUNDS.highest) or present, table


def _present_seating(stage: Stage) -> int:
    if not stage.rules.multiplayer:
        raise Conflict(_("This stage has matches between two players, and no table results."))
    if not (number := latest_round(load_history(stage))):
        raise Conflict(_("Nobody has been seated yet. Pair the event first."))
    return number


def _enter(match: Match, submission: Submission, source: Result.Source, by: Actor) -> None:
    if match.decided:
        problem = _("Table %(table)d already has its result. To change it, correct match %(id)d.")
        raise Conflict(problem % {"table": match.table, "id": match.number})
    rule_on_table(match, submission, by=by, source=source)
