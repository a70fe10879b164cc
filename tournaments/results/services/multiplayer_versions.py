"""What each kind of word does to a table's result. Callers hold the event's lock."""

from collections.abc import Collection, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, NotAllowed
from tournaments.checks.multiplayer import CheckedTable, check_table, require_table_depth
from tournaments.checks.submission import Depth, Submission
from tournaments.formats.history import UNSETTLED, Status
from tournaments.formats.multiplayer.report import TableReport
from tournaments.models import Entry, Match, Result, Seat
from tournaments.results.services.versions import save_table_result
from tournaments.shared.journal import Actor, write_log
from tournaments.shared.queries.multiplayer import Sitting
from tournaments.shared.queries.players import Admission

PHONE = Result.Source.PHONE


def rule_on_table(
    match: Match, submission: Submission, *, by: Actor, source: Result.Source = Result.Source.DESK
) -> None:
    """The desk's word, which counts at once. Only a first result needs the event's depth."""
    table = Sitting(match)
    checked = _check(table, submission)
    if match.status == Status.OPEN:
        require_table_depth(checked, match.event.required_check)
    if match.status == Status.VOID:
        _check_nobody_moved_on(table)
    if checked.report == table.report and checked.record is None:
        uphold_table(match, by=by)
        return
    was = table.notation(table.report) if table.report and match.decided else ""
    _save(table, Status.CONFIRMED, checked, source, by)
    message = (
        gettext_noop("Corrected %(was)s to %(result)s")
        if was
        else gettext_noop("Entered %(result)s")
    )
    _log(table, message, checked, by, was=was)


def uphold_table(match: Match, *, by: Actor) -> None:
    """Confirm the report that stands, with the replay that it came with."""
    if not match.decided:
        table = Sitting(match)
        _save(table, Status.CONFIRMED, _standing(table), Result.Source.DESK, by)
        _log(table, gettext_noop("Settled as %(result)s"), _standing(table), by)


def count_played_game(match: Match, record: Any, *, reporter: Entry | None) -> None:
    """A game from the dice table. It counts at once, or is pending as `reporter`'s word."""
    table = Sitting(match)
    checked = check_table(Submission(record=record), table.terms, table.company)
    match.reported_by = reporter
    status = Status.PENDING if reporter else Status.CONFIRMED
    agreed = [_seat_of(table, reporter)] if reporter else []
    _save(table, status, checked, Result.Source.DICE_TABLE, reporter, agreed)
    _log(table, gettext_noop("Played %(result)s at the dice table"), checked, None)


def take_report(match: Match, player: Entry, submission: Submission) -> None:
    """A player's account: the first, their own put right, or an answer to somebody else's."""
    table = Sitting(match)
    seat = _seat_of(table, player)
    if match.status == Status.VOID:
        raise Conflict(_("Match %d is void. Ask the desk.") % match.number)
    checked = _check(table, submission)
    is_own = match.reported_by == player
    if table.report is None or (is_own and match.status in UNSETTLED):
        _report(table, seat, checked)
    elif not checked.report.agrees_with(table.report):
        _object(table, seat, checked.report)
    elif not is_own:
        _agree(table, seat, checked)


def confirm_table(match: Match, player: Entry, *, seen_version: int | None) -> None:
    table, seat = _answering(match, player)
    if not match.decided and seat not in table.agreed:
        if seen_version not in (None, match.version):
            raise Conflict(_("That report has changed. Look at it again before you confirm it."))
        _agree(table, seat, _standing(table))


def dispute_table(match: Match, player: Entry) -> None:
    table, seat = _answering(match, player)
    if seat not in table.objections:
        _object(table, seat, None)


def _check(table: Sitting, submission: Submission) -> CheckedTable:
    checked = check_table(submission, table.terms, table.company)
    if checked.record and table.terms.is_wargame:
        admission = Admission(table.match.event)
        for pick in checked.record["draft"]:
            if pick.get("vetoed_by") is None:
                admission.admit_drafted(pick)
    return checked


def _report(table: Sitting, seat: int, checked: CheckedTable) -> None:
    """Whoever objected with this very account now agrees with it."""
    match, player = table.match, table.entries[seat]
    if checked.report == table.report and checked.record is None:
        return
    require_table_depth(checked, match.event.required_check)
    won_over = {s for s, own in table.objections.items() if own and own.agrees_with(checked.report)}
    objections = {s: own for s, own in table.objections.items() if s not in won_over}
    counts = won_over or match.event.confirmation == "trust"
    status = Status.DISPUTED if objections else Status.CONFIRMED if counts else Status.PENDING
    match.reported_by = player
    _save(table, status, checked, PHONE, player, {seat, *won_over}, objections)
    _log(table, gettext_noop("Reported %(result)s"), checked, player)


def _agree(table: Sitting, seat: int, own: CheckedTable) -> None:
    """One other player confirms a report, though not over the objection of a third."""
    if table.match.decided:
        return
    standing, player = _standing(table), table.entries[seat]
    fuller = max(standing, own, key=lambda each: (each.depth.level, each.report.detail))
    # What this player adds counts in the standings, so the others may still object to it.
    agreed = {seat} | (table.agreed if fuller.report == standing.report else set())
    objections = {other: said for other, said in table.objections.items() if other != seat}
    if objections:
        _save(table, Status.DISPUTED, standing, PHONE, player, table.agreed | {seat}, objections)
    else:
        _save(table, Status.CONFIRMED, fuller, PHONE, player, agreed)
    _log(table, gettext_noop("Confirmed %(result)s"), own, player)


def _object(table: Sitting, seat: int, own: TableReport | None) -> None:
    if not table.is_open_to(seat):
        raise Conflict(_("Match %d is confirmed. Ask the desk to correct it.") % table.match.number)
    player, objections = table.entries[seat], table.objections | {seat: own}
    if objections == table.objections:
        return
    _save(
        table, Status.DISPUTED, _standing(table), PHONE, player, table.agreed - {seat}, objections
    )
    if own:
        message = gettext_noop("Disputed the report, and claimed %(result)s")
        _log(table, message, CheckedTable(own), player)
    else:
        write_log(player.event, gettext_noop("Disputed the report"), by=player, match=table.match)


def _answering(match: Match, player: Entry) -> tuple[Sitting, int]:
    table = Sitting(match)
    seat = _seat_of(table, player)
    if table.report is None:
        raise Conflict(_("Match %d has no report to answer.") % match.number)
    if match.reported_by == player and seat in table.agreed:
        raise NotAllowed(_("You made this report, so somebody else at the table must answer it."))
    return table, seat


def _seat_of(table: Sitting, player: Entry) -> int:
    if player not in table.entries:
        raise NotAllowed(_("Match %d is not one of yours.") % table.match.number)
    return table.entries.index(player)


def _check_nobody_moved_on(table: Sitting) -> None:
    match = table.match
    seats = Seat.objects.filter(match__stage=match.stage, match__round=match.round)
    if seat := seats.filter(entry__in=table.entries).exclude(match__status=Status.VOID).first():
        problem = _("Match %(number)d must stay void: %(name)s has since had another table.")
        raise Conflict(problem % {"number": match.number, "name": seat.entry})


def _standing(table: Sitting) -> CheckedTable:
    assert table.report is not None
    return CheckedTable(table.report, Depth(table.match.depth))


def _save(
    table: Sitting,
    status: Status,
    checked: CheckedTable,
    source: Result.Source,
    by: Actor,
    agreed: Collection[int] = (),
    objections: Mapping[int, TableReport | None] = {},
) -> None:
    details = {
        "report": checked.report.as_json(),
        "agreed": sorted(agreed),
        "objections": {str(seat): own and own.as_json() for seat, own in objections.items()},
    }
    save_table_result(table.match, status, checked, details=details, source=source, by=by)


def _log(table: Sitting, message: str, checked: CheckedTable, by: Actor, **details: Any) -> None:
    result = table.notation(checked.report)
    write_log(table.match.event, message, by=by, match=table.match, result=result, **details)
