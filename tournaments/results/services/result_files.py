"""Importing a file of results, whole or not at all."""

import hashlib
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from brawlboard.core.errors import Conflict, Refused
from tournaments.checks.agreement import Ruling
from tournaments.checks.submission import Submission
from tournaments.files.reading import RESULTS, TABLE_RESULTS, Layout
from tournaments.files.rows import Row, RowProblems, read_number
from tournaments.formats.history import UNSETTLED, Status
from tournaments.formats.outcome import read_outcome
from tournaments.formats.tables import ROUNDS
from tournaments.models import Entry, Event, ImportedFile, Match, Result
from tournaments.names import player_key
from tournaments.results.evidence import pairs_with_claims
from tournaments.results.services.record import Ledger, record
from tournaments.results.services.rulings import (
    present_seating,
    rule_between,
    rule_on,
    table_to_enter,
)
from tournaments.results.services.versions import BATCH_SIZE
from tournaments.shared.consequences import note
from tournaments.shared.journal import Actor, changing
from tournaments.shared.queries.matches import count_meetings
from tournaments.shared.queries.players import Roster
from tournaments.shared.queries.stages import MAX_TABLE
from tournaments.times import show_time

FILE = Result.Source.FILE
# An export lists every match, and a row with one of these is not a result that counts.
NOT_RESULTS = frozenset(Status) - {Status.CONFIRMED, Status.FORFEIT}
ROWS_NAMED = 20


@dataclass
class Imported:
    count: int
    settled: list[int] = field(default_factory=list)  # Matches that were waiting or disputed.
    left_out: list[Row] = field(default_factory=list)

    def note(self, match: Match) -> None:
        if match.status in UNSETTLED:
            self.settled.append(match.number)

    @property
    def summary(self) -> str:
        imported = _("Results imported: %d.") % self.count
        sentence = ngettext(
            "It settled match %s, which was waiting or disputed.",
            "It settled matches %s, which were waiting or disputed.",
            len(self.settled),
        )
        settled = sentence % ", ".join(map(str, self.settled))
        parts = (imported, self.settled and settled, self.left_out and self._what_was_left_out)
        return " ".join(part for part in parts if part)

    @property
    def _what_was_left_out(self) -> str:
        count = len(self.left_out)
        sentence = ngettext(
            "%(count)d row is not a confirmed result, and was left out: %(rows)s.",
            "%(count)d rows are not confirmed results, and were left out: %(rows)s.",
            count,
        )
        named = [_describe(row) for row in self.left_out[:ROWS_NAMED]]
        more = "…" if count > ROWS_NAMED else ""
        return sentence % {"count": count, "rows": "; ".join(named) + more}


def _describe(row: Row) -> str:
    players = _(" v ").join(name[:40] for name in (row["player"], row["opponent"]) if name)
    about = ", ".join(filter(None, (players, row["status"])))
    return _("row %(number)d (%(about)s)") % {"number": row.number, "about": about}


class RepeatedFile(Conflict):
    def __init__(self, earlier: ImportedFile) -> None:
        problem = _(
            "This file was already imported, at %s, so nothing was saved. If these really are "
            "new matches, import it again with --again, or tick that box at the desk."
        )
        super().__init__(problem % show_time(earlier.created_at, earlier.event.zone))


def check_repeat(event: Event, digest: str, again: bool | None) -> ImportedFile | None:
    """The earlier import of a file that may yet settle open matches, as a final fits its reset.

    A page can ask about that, and passes None for an `again` that is not ticked.
    """
    earlier = None if again else event.imported_files.filter(digest=digest).first()
    if earlier and (again is None or not event.stage.rules.paired):
        raise RepeatedFile(earlier)
    if earlier:
        when = show_time(earlier.created_at, event.zone)
        note(_("This file was imported before, at %s. Its rows went to open matches.") % when)
    return earlier


def submission_from(row: Row) -> Submission:
    return Submission(
        result=row["result"],
        scores=row["scores"],
        player_fighter=row["player_fighter"],
        opponent_fighter=row["opponent_fighter"],
        time=row["time"],
    )


def digest_of(kind: str, rows: Sequence[Row]) -> str:
    """The same for a file however it was saved or its results were spelled."""
    digest = hashlib.sha256(kind.encode())
    for row in rows:
        result, meeting = row["result"], row["meeting"]
        with suppress(Refused):
            result = str(read_outcome(result))
            meeting = str(read_number(meeting, "meeting", sys.maxsize) or "")
        cells = (row["player"], row["opponent"], result, meeting, row["time"], row["scores"])
        digest.update(repr([player_key(cell) for cell in cells]).encode())
    return digest.hexdigest()


def results_layout(event: Event) -> Layout:
    return TABLE_RESULTS if event.stage.rules.multiplayer else RESULTS


def import_results(
    *, event: Event, rows: Sequence[Row], again: bool = False, by: Actor = None
) -> int:
    return import_with_summary(event=event, rows=rows, again=again, by=by).count


def import_with_summary(
    *, event: Event, rows: Sequence[Row], again: bool | None = False, by: Actor = None
) -> Imported:
    in_file, rows = rows, [row for row in rows if row["status"].lower() not in NOT_RESULTS]
    with record(event, by=by) as ledger:
        if ledger.event.stage.rules.multiplayer:
            imported = _enter_tables(ledger, rows)
        else:
            digest = digest_of("results", in_file)
            earlier = check_repeat(ledger.event, digest, again)
            if ledger.event.stage.rules.paired:
                imported = _settle_rows(ledger, rows, earlier)
            else:
                imported = _add_rows(ledger, rows)
            if rows:
                event.imported_files.create(digest=digest)
        if rows:
            ledger.log(gettext_noop("Imported results: %(count)d"), count=imported.count)
    imported.left_out = [row for row in in_file if row["status"].lower() in NOT_RESULTS]
    return imported


def import_tables(*, event: Event, rows: Sequence[Row], by: Actor = None) -> int:
    with changing(event) as event:
        present_seating(event.stage)
        return import_results(event=event, rows=rows, by=by)


def _add_rows(ledger: Ledger, rows: Sequence[Row]) -> Imported:
    """Most rows are of pairs that nobody has made a claim about, and need nothing read."""
    checker, roster, problems = ledger.checker(), Roster(ledger.event), RowProblems()
    meetings, claimed = count_meetings(checker.stage), pairs_with_claims(checker.stage)
    imported = Imported(len(rows))
    for start in range(0, len(rows), BATCH_SIZE):
        for row in rows[start : start + BATCH_SIZE]:
            with problems.noting(row):
                player, opponent = roster.find(row["player"]), roster.find(row["opponent"])
                pair, submission = frozenset((player.pk, opponent.pk)), submission_from(row)
                if pair in claimed:
                    imported.note(rule_between(ledger, player, opponent, submission, FILE).match)
                    ledger.sort(ledger.pair(player, opponent))
                else:
                    _add_match(ledger, player, opponent, submission, meetings[pair])
                read_number(row["meeting"], "meeting", checker.settings["max_meetings"])
                meetings[pair] += 1
        ledger.save()
    problems.raise_if_any()
    return imported


def _add_match(
    ledger: Ledger, player: Entry, opponent: Entry, submission: Submission, meetings: int
) -> None:
    checker = ledger.checker()
    checker.check_players(player, opponent)
    checked = checker.check(submission, player, opponent)
    checker.require_depth(checked)
    played_at = checker.time_played(submission)
    checker.check_may_meet(player, opponent, meetings=meetings)
    evidence = ledger.new_match(player, opponent, None)
    evidence.match.played_at = played_at
    ledger.rule(evidence, Ruling(checked), FILE)


def _settle_rows(ledger: Ledger, rows: Sequence[Row], earlier: ImportedFile | None) -> Imported:
    """Stops at the first bad row, since each may depend on those above it."""
    roster, problems, imported = Roster(ledger.event), RowProblems(), Imported(len(rows))
    for row in rows:
        with problems.noting(row):
            player, opponent = roster.find(row["player"]), roster.find(row["opponent"])
            imported.note(rule_between(ledger, player, opponent, submission_from(row), FILE).match)
            ledger.save()
        if problems and earlier:
            raise RepeatedFile(earlier)
        problems.raise_if_any()
    return imported


def _enter_tables(ledger: Ledger, rows: Sequence[Row]) -> Imported:
    """A table's rounds may be in one row, or in a row each."""
    problems, present = RowProblems(), present_seating(ledger.event.stage)
    tables: dict[tuple[int, int], list[Row]] = {}
    for row in rows:
        with problems.noting(row):
            tables.setdefault(_table_named(row, present), []).append(row)
    imported = Imported(len(tables))
    for (seating, table), own in tables.items():
        with problems.noting(own[0]):
            evidence = table_to_enter(ledger, seating, table)
            submission = Submission("; ".join(row["result"] for row in own))
            rule_on(ledger, evidence, submission, source=FILE, enters=True)
            imported.note(evidence.match)
    problems.raise_if_any()
    return imported


def _table_named(row: Row, present: int) -> tuple[int, int]:
    table = read_number(row["table"], "table", MAX_TABLE)
    if table is None:
        raise Refused(_("The table's number is missing."))
    if not row["result"]:
        raise Refused(_("The result is missing. Give each round's points or winner."))
    return read_number(row["seating"], "seating", ROUNDS.highest) or present, table
