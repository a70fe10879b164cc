"""Importing a file of paper card lines, and undoing that."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.files.rows import Row, RowProblems
from tournaments.formats.history import Status
from tournaments.imports.importer import UNDONE, ImportReport, RowChoices, RowFate, cannot_undo
from tournaments.imports.repeats import RowMark
from tournaments.models import CardLine, Claim, Event, Result
from tournaments.models.matches import account_fields
from tournaments.paper.services.card_lines import CardIntake
from tournaments.results.evidence import AT_ONCE, Evidence, pair_of
from tournaments.results.services.match_files import (
    MatchImporter,
    check_not_moved_on,
    finish_undoing,
    offering_to_pair,
    stage_and_round,
    submission_from,
)
from tournaments.results.services.record import PAPER, Ledger, record
from tournaments.results.services.repeated_files import ComparedFile
from tournaments.shared.journal import Actor
from tournaments.shared.queries.players import Roster


def import_cards(
    *, event: Event, rows: Sequence[Row], again: bool | None = False, by: Actor = None
) -> int:
    return int(CardImporter(event, by).save(rows, RowChoices(again=again)).data["imported"])


class CardImporter(MatchImporter):
    kind = "cards"
    ignores = ("status",)
    title = gettext_noop("Import paper cards")

    def run(self, rows: Sequence[Row], choices: RowChoices, problems: RowProblems) -> ImportReport:
        with record(self.event, by=self.by) as ledger:
            newest = CardLine.objects.aggregate(key=Max("pk"))["key"] or 0
            sheet, intake = (
                ComparedFile(ledger, self.kind, rows, choices, set()),
                CardIntake(ledger),
            )
            taken = [(line.row, sheet.corrects(line)) for line in sheet.lines if line.taken]
            if ledger.event.stage.rules.paired:
                _take_paired_rows(intake, sheet, taken, problems)
            else:
                _take_rows(intake, sheet.roster, taken, problems)
            if taken:
                ledger.log(gettext_noop("Imported card lines: %(count)d"), count=len(taken))
                file = sheet.save({})
        data, summary = {"imported": len(taken)}, _("Card lines imported: %d.") % len(taken)
        if already := sum(line.fate == RowFate.ALREADY and not line.taken for line in sheet.lines):
            data["already"], summary = already, f"{summary} {_('Already in: %d.') % already}"
        if not taken:
            return ImportReport(sheet.lines, summary, data, remarks=sheet.remarks)
        done = stage_and_round(ledger.event) | {
            "file": file,
            "lines": list({line.pk: line.result for line in intake.taken if line.pk}.items()),
            "replaced": [
                [key, old.pk, old.line and old.line.meeting]
                for key, old in intake.replaced.items()
                if key <= newest
            ],
            "up_to": Result.objects.aggregate(key=Max("pk"))["key"] or 0,
        }
        return ImportReport(sheet.lines, summary, data, done, sheet.remarks)

    def take_back(self, done: dict[str, Any]) -> None:
        said = dict(done["lines"])
        replaced = {key: (claim, meeting) for key, claim, meeting in done["replaced"]}
        with record(self.event, by=self.by) as ledger:
            event = ledger.event
            check_not_moved_on(event, done)
            later = Result.objects.filter(match__event=event, pk__gt=done["up_to"], ruled=True)
            ruled = set(later.filter(match__ruled=True).values_list("match_id", flat=True))
            lines = CardLine.objects.filter(card__stage=event.stage).select_related("card__entry")
            own = {line.pk: line for line in lines if line.pk in said}
            pairs = {pair_of(line.card.entry_id, line.opponent_id) for line in own.values()}
            ledger.read_ahead(pairs)
            entries = Roster(event).by_pk
            for one, other in pairs:
                for claim, evidence in ledger.pair(entries[one], entries[other]).lines:
                    if not (line := own.get(claim.line_id or 0)):
                        continue
                    if line.result != said[line.pk] or evidence.match.pk in ruled:
                        raise cannot_undo(
                            _("Match %d has been changed since.") % evidence.match.number
                        )
                    if line.pk in replaced:
                        _say_again(ledger, evidence, line, *replaced[line.pk])
                    else:
                        ledger.withdraw(evidence, claim)
            ledger.log(UNDONE)
            ledger.save()
            added = [key for key in own if key not in replaced]
            for start in range(0, len(added), AT_ONCE):
                CardLine.objects.filter(pk__in=added[start : start + AT_ONCE]).delete()
            event.imported_files.filter(pk=done["file"]).delete()
            finish_undoing(ledger)


def _say_again(
    ledger: Ledger, evidence: Evidence, line: CardLine, claim: int, meeting: int | None
) -> None:
    """Puts a line back to what an earlier claim of it said."""
    old, player = Claim.objects.get(pk=claim), line.card.entry
    assert old.account
    own = old.account.seen_from(old.seat)
    line.result, line.scores, line.depth, _details = account_fields(own).values()
    line.played_at, line.meeting = old.played_at, meeting
    account = own.seen_from(evidence.players.index(player))
    ledger.claim(evidence, player, PAPER, account=account, played_at=old.played_at, line=line)


Taken = Sequence[tuple[Row, RowMark | None]]  # Each with the earlier row that it puts right.


def _take_rows(intake: CardIntake, roster: Roster, rows: Taken, problems: RowProblems) -> None:
    named = []
    for row, old in rows:
        with problems.noting(row):
            row.check()
            named.append((row, roster.find(row["player"]), roster.find(row["opponent"]), old))
    last = {pair_of(each[1].pk, each[2].pk): each for each in named}
    intake.ledger.read_ahead(last)
    for row, player, opponent, old in named:
        with problems.noting(row):
            was = old.result if old else ""
            intake.take(player, opponent, submission_from(row), row["meeting"], was)
    problems.raise_if_any()
    for row, player, opponent, _old in last.values():
        if row.number not in problems.by_row:
            with problems.noting(row):
                intake.check_meetings(player, opponent)
    problems.raise_if_any()


def _take_paired_rows(
    intake: CardIntake, sheet: ComparedFile, rows: Taken, problems: RowProblems
) -> None:
    """From the top, since a row may open the next one's match."""
    any_open = False
    for row, old in rows:
        with problems.noting(row), offering_to_pair(sheet.event.stage):
            submission, was = submission_from(row), old.result if old else ""
            player, opponent = (sheet.roster.find(row[key]) for key in ("player", "opponent"))
            claim = intake.take(player, opponent, submission, row["meeting"], was)
            any_open |= claim.match.status == Status.OPEN
            intake.ledger.save()
        problems.raise_if_any()
    sheet.check_fits(problems, any_open=any_open)
