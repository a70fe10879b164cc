"""Importing a file of results, whole or not at all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from brawlboard.core.errors import Conflict, Refused
from tournaments.checks.agreement import Ruling
from tournaments.checks.submission import Submission
from tournaments.files.columns import Layout
from tournaments.files.reading import RESULTS, TABLE_RESULTS
from tournaments.files.rows import Row, RowProblems, read_number
from tournaments.formats.history import UNSETTLED, Status
from tournaments.formats.tables import ROUNDS
from tournaments.imports.importer import (
    UNDONE,
    ImportReport,
    ReportLine,
    RowChoices,
    RowFate,
    cannot_undo,
)
from tournaments.models import Entry, Event, Match, Result, Seat
from tournaments.results.evidence import AT_ONCE, RULINGS, Evidence, pairs_with_claims
from tournaments.results.services.match_files import (
    MatchImporter,
    check_not_moved_on,
    finish_undoing,
    offering_to_pair,
    stage_and_round,
    submission_from,
)
from tournaments.results.services.record import Ledger, record
from tournaments.results.services.repeated_files import ComparedFile
from tournaments.results.services.rulings import (
    present_seating,
    rule_between,
    rule_on,
    table_to_enter,
)
from tournaments.results.services.versions import BATCH_SIZE
from tournaments.shared.journal import Actor, changing
from tournaments.shared.queries.matches import count_meetings, with_players
from tournaments.shared.queries.multiplayer import find_table
from tournaments.shared.queries.stages import MAX_TABLE

FILE = Result.Source.FILE
# An export lists every match, and a row with one of these is not a result that counts.
NOT_RESULTS = frozenset(Status) - {Status.CONFIRMED, Status.FORFEIT}
ROWS_NAMED = 20
PICK_FIELDS = ("fighter_name", "recipe", "has_recipe", "secret_pick")


@dataclass
class ImportedResults:
    count: int = 0
    settled: list[int] = field(default_factory=list)  # Matches that were waiting or disputed.
    left_out: list[Row] = field(default_factory=list)
    corrected: int = 0
    already: int = 0

    @property
    def summary(self) -> str:
        sentence = ngettext(
            "It settled match %s, which was waiting or disputed.",
            "It settled matches %s, which were waiting or disputed.",
            len(self.settled),
        )
        parts = (
            self.counts,
            self.settled and sentence % ", ".join(map(str, self.settled)),
            self.left_out and self._what_was_left_out,
        )
        return " ".join(part for part in parts if part)

    @property
    def counts(self) -> str:
        parts = (
            _("Results imported: %d.") % self.count,
            self.corrected and _("Corrected: %d.") % self.corrected,
            self.already and _("Already in: %d.") % self.already,
        )
        return " ".join(part for part in parts if part)

    @property
    def as_json(self) -> dict[str, Any]:
        more = vars(self) | {"count": 0, "left_out": [row.number for row in self.left_out]}
        return {"imported": self.count} | {key: value for key, value in more.items() if value}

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


def results_layout(event: Event) -> Layout:
    return TABLE_RESULTS if event.stage.rules.multiplayer else RESULTS


def import_results(
    *, event: Event, rows: Sequence[Row], again: bool = False, by: Actor = None
) -> int:
    return int(ResultImporter(event, by).save(rows, RowChoices(again=again)).data["imported"])


def import_tables(*, event: Event, rows: Sequence[Row], by: Actor = None) -> int:
    with changing(event) as event:
        present_seating(event.stage)
        return import_results(event=event, rows=rows, by=by)


class ResultImporter(MatchImporter):
    kind = "results"
    title = gettext_noop("Import results")

    def __init__(self, event: Event, by: Actor = None) -> None:
        super().__init__(event, by)
        self.layout = results_layout(event)

    def run(self, rows: Sequence[Row], choices: RowChoices, problems: RowProblems) -> ImportReport:
        left_out = {row.number for row in rows if row["status"].lower() in NOT_RESULTS}
        with record(self.event, by=self.by) as ledger:
            intake, remarks = _ResultIntake(ledger, problems), []
            if ledger.event.stage.rules.multiplayer:
                lines = intake.tables(rows, choices, left_out)
            else:
                sheet = ComparedFile(ledger, self.kind, rows, choices, left_out)
                intake.duels(sheet)
                lines, remarks = sheet.lines, sheet.remarks
            imported = intake.imported
            if imported.count:
                ledger.log(gettext_noop("Imported results: %(count)d"), count=imported.count)
        passed = [line for line in lines if not line.taken]
        imported.left_out = [line.row for line in passed if line.fate == RowFate.LEFT_OUT]
        imported.already = sum(line.fate == RowFate.ALREADY for line in passed)
        done = intake.done | stage_and_round(ledger.event) if intake.done["versions"] else {}
        return ImportReport(
            lines, imported.summary, imported.as_json, done, remarks, imported.counts
        )

    def take_back(self, done: dict[str, Any]) -> None:
        versions, times = dict(done["versions"]), dict(done["times"])
        with record(self.event, by=self.by) as ledger:
            event, numbers = ledger.event, sorted(versions)
            check_not_moved_on(event, done)
            for key, *pick in done["picks"]:
                Seat.objects.filter(pk=key).update(**dict(zip(PICK_FIELDS, pick, strict=True)))
            for start in range(0, len(numbers), AT_ONCE):
                matches = event.matches.filter(number__in=numbers[start : start + AT_ONCE])
                for evidence in ledger.matches(list(with_players(matches))):
                    number = evidence.match.number
                    if evidence.claims:  # Its players' paper lines may have to be sorted again.
                        evidence = ledger.match(number)
                    if number in times:
                        evidence.match.played_at = datetime.fromisoformat(times[number])
                    before = _ruling_before(evidence, versions[number])
                    ledger.rule(evidence, before, note=_("The import was undone."))
                ledger.save()
            event.imported_files.filter(pk=done.get("file", 0)).delete()
            ledger.log(UNDONE)
            finish_undoing(ledger)


def _ruling_before(evidence: Evidence, version: int) -> Ruling | None:
    """Of a match that still says what this version of it did."""
    match, versions = evidence.match, {each.version: each for each in evidence.versions}
    own, before = versions.get(version), versions.get(version - 1)
    if match.status == Status.VOID and not match.stage.rules.paired and not before:
        return Ruling(None)  # The desk has struck it out already.
    if not (own and match.ruled and own.read_account() == match.read_account()):
        raise cannot_undo(_("Match %d has been changed since.") % match.number)
    was_ruled = before and before.ruled and before.source in RULINGS
    return Ruling(before.read_account(before.record)) if before and was_ruled else None


class _ResultIntake:
    """Rules on rows, and keeps what it takes to undo that."""

    def __init__(self, ledger: Ledger, problems: RowProblems) -> None:
        self.ledger, self.problems, self.imported = ledger, problems, ImportedResults()
        self.done: dict[str, Any] = {"versions": [], "times": [], "picks": []}
        self._unsaved: list[tuple[Row, Match, int]] = []
        self._matches: dict[int, int] = {}  # By row.
        self._picks: dict[int, list[list[Any]]] = {}  # By match, as they were.
        if (stage := ledger.event.stage).rules.picks_fighters:
            seats = Seat.objects.filter(match__stage=stage)
            for match, *seat in seats.values_list("match_id", "pk", *PICK_FIELDS):
                self._picks.setdefault(match, []).append(seat)

    def duels(self, sheet: ComparedFile) -> None:
        new = []
        for line in sheet.lines:
            if line.taken and (old := sheet.corrects(line)):
                self._correct(line.row, sheet.roster.find, old.match)
            elif line.taken:
                new.append(line.row)
        if self.ledger.event.stage.rules.paired:
            self._settle(new, sheet)
        else:
            self._add(new, sheet)
        self.problems.raise_if_any()
        self.imported.count = len(new)
        if new or self.done["versions"]:
            self.done["file"] = sheet.save(self._matches)

    def tables(
        self, rows: Sequence[Row], choices: RowChoices, left_out: set[int]
    ) -> list[ReportLine]:
        """A table's rounds may be in one row, or in a row each."""
        present = present_seating(self.ledger.event.stage)
        lines = [
            ReportLine(row, RowFate.LEFT_OUT if row.number in left_out else RowFate.NEW)
            for row in rows
        ]
        tables: dict[tuple[int, int], list[ReportLine]] = {}
        for line in lines:
            if line.fate == RowFate.NEW or choices.take(line.row, False):
                # A skipped row is still looked at, to say whether its table is in.
                problems = self.problems if choices.take(line.row, True) else RowProblems()
                with problems.noting(line.row):
                    tables.setdefault(_table_named(line.row, present), []).append(line)
        for (seating, table), own in tables.items():
            if kept := [line for line in own if choices.take(line.row, True)]:
                with self.problems.noting(kept[0].row):
                    self._enter_table(seating, table, kept, choices)
        self.problems.raise_if_any()
        self._save()
        return lines

    def _enter_table(
        self, seating: int, table: int, lines: list[ReportLine], choices: RowChoices
    ) -> None:
        ledger, first = self.ledger, lines[0].row
        submission = Submission("; ".join(line.row["result"] for line in lines))
        match, fate, taken = find_table(ledger.event.stage, seating, table), RowFate.NEW, True
        if match.decided and (choices.new_rows or choices.update):
            [evidence] = ledger.matches([match])
            account = ledger.checker().check_for(evidence, submission, admit=False)
            fate = (
                RowFate.ALREADY
                if account.agrees_with(evidence.decision.account)
                else RowFate.CHANGED
            )
            taken = fate == RowFate.CHANGED and choices.take(first, bool(choices.update))
            if fate == RowFate.CHANGED:
                lines[0].why = _("This table's result went in as %s.") % match.result
        else:
            try:
                evidence = table_to_enter(ledger, seating, table)
            except Conflict as refusal:
                raise Conflict(f"{refusal} {_('To take only the rest, use --new-rows.')}") from None
        if taken:
            rule_on(ledger, evidence, submission, source=FILE, enters=True)
            self._ruled(first, evidence.match)
            self.imported.count += fate == RowFate.NEW
            self.imported.corrected += fate == RowFate.CHANGED
        for line in lines:
            line.fate, line.taken = fate, taken
            line.optional = fate == RowFate.NEW or (fate == RowFate.CHANGED and line.row is first)

    def _correct(self, row: Row, find: Callable[[str], Entry], number: int) -> None:
        ledger = self.ledger
        with self.problems.noting(row), transaction.atomic():
            submission, player = submission_from(row), find(row["player"])
            evidence = ledger.match(number) if number else None
            if not evidence or set(evidence.players) != {player, find(row["opponent"])}:
                raise Conflict(_("The match of this row is not known. Correct it at the desk."))
            match, checker = evidence.match, ledger.checker(evidence.match.stage)
            time = checker.time_played(submission) if submission.time else match.played_at
            rule_on(ledger, evidence, submission, seat=evidence.players.index(player), source=FILE)
            if match.played_at and time != match.played_at:
                self.done["times"].append([number, match.played_at.isoformat()])
                match.played_at = time
                ledger.rule(evidence, Ruling(evidence.decision.account), FILE)
                ledger.log(gettext_noop("Corrected the time"), match)
            self._ruled(row, match)
            self._save()
            ledger.follow_on()
            self.imported.corrected += 1

    def _add(self, rows: Sequence[Row], sheet: ComparedFile) -> None:
        """Most rows are of pairs that nobody has made a claim about, and need nothing read."""
        ledger, checker, find = self.ledger, self.ledger.checker(), sheet.roster.find
        meetings, claimed = count_meetings(checker.stage), pairs_with_claims(checker.stage)
        for start in range(0, len(rows), BATCH_SIZE):
            for row in rows[start : start + BATCH_SIZE]:
                with self.problems.noting(row):
                    submission = submission_from(row)
                    player, opponent = find(row["player"]), find(row["opponent"])
                    pair = frozenset((player.pk, opponent.pk))
                    if pair in claimed:
                        match = rule_between(ledger, player, opponent, submission, FILE).match
                        ledger.sort(ledger.pair(player, opponent))
                    else:
                        match = _add_match(ledger, player, opponent, submission, meetings[pair])
                    self._ruled(row, match)
                    read_number(row["meeting"], "meeting", checker.settings["max_meetings"])
                    meetings[pair] += 1
            self._save()

    def _settle(self, rows: Sequence[Row], sheet: ComparedFile) -> None:
        """Stops at the first bad row, since each may depend on those above it."""
        for row in rows:
            with self.problems.noting(row), offering_to_pair(sheet.event.stage):
                submission = submission_from(row)
                player, opponent = (sheet.roster.find(row[key]) for key in ("player", "opponent"))
                self._ruled(
                    row, rule_between(self.ledger, player, opponent, submission, FILE).match
                )
                self._save()
            sheet.check_fits(self.problems)
            self.problems.raise_if_any()

    def _ruled(self, row: Row, match: Match) -> None:
        if match.status in UNSETTLED:
            self.imported.settled.append(match.number)
        self._unsaved.append((row, match, match.version))

    def _save(self) -> None:
        self.ledger.save()
        for row, match, version in self._unsaved:
            self._matches[row.number] = match.number
            if match.version != version:
                self.done["versions"].append([match.number, match.version])
                self.done["picks"] += self._picks.get(match.pk, [])
        self._unsaved = []


def _add_match(
    ledger: Ledger, player: Entry, opponent: Entry, submission: Submission, meetings: int
) -> Match:
    checker = ledger.checker()
    checker.check_players(player, opponent)
    checked = checker.check(submission, player, opponent)
    checker.require_depth(checked)
    played_at = checker.time_played(submission)
    checker.check_may_meet(player, opponent, meetings=meetings)
    evidence = ledger.new_match(player, opponent, None)
    evidence.match.played_at = played_at
    ledger.rule(evidence, Ruling(checked), FILE)
    return evidence.match


def _table_named(row: Row, present: int) -> tuple[int, int]:
    row.check()
    table = read_number(row["table"], "table", MAX_TABLE)
    if table is None:
        raise Refused(_("The table's number is missing."))
    if not row["result"]:
        raise Refused(_("The result is missing. Give each round's points or winner."))
    return read_number(row["seating"], "seating", ROUNDS.highest) or present, table
