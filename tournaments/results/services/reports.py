"""Results from players: reporting, and the opponent's confirmation or dispute."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, NotAllowed
from tournaments.checks.submission import Submission
from tournaments.formats.history import UNSETTLED, Status
from tournaments.models import Entry, Match, Seat
from tournaments.results.services.challenge_reports import report_challenge
from tournaments.results.services.checking import Checker
from tournaments.results.services.claims import PHONE, Report, awaits_answer, record_answer
from tournaments.results.services.follow_on import keep_up_with_result
from tournaments.results.services.multiplayer_versions import confirm_table, dispute_table
from tournaments.results.services.paired_reports import report_paired
from tournaments.results.services.results import changing_match
from tournaments.results.services.versions import save_result, standing_result
from tournaments.shared.journal import changing_entry, write_log


def report_result(
    *, player: Entry, opponent: Entry, submission: Submission, new_meeting: bool | None = False
) -> Report:
    """With `new_meeting` None, raises `SameMeeting` where it would otherwise start a dispute."""
    with changing_entry(player) as player:
        event = player.event
        opponent = event.entries.get(pk=opponent.pk)
        checker = Checker(event.stage)
        checker.check_players(player, opponent)
        checker.hours.check_handed_in(checker.now)
        if event.stage.rules.paired:
            report = report_paired(checker, player, opponent, submission)
            keep_up_with_result(event.stage, by=player)
            return report
        return report_challenge(checker, player, opponent, submission, new_meeting)


def confirm_report(*, match: Match, player: Entry, seen_version: int | None = None) -> Match:
    """Agree with the opponent's report, which also withdraws a dispute of it."""
    with changing_match(match) as match:
        if match.stage.rules.multiplayer:
            confirm_table(match, player, seen_version=seen_version)
            return match
        seat = _answering_seat(match, player)
        if match.decided and not awaits_answer(match, seat):
            return match
        _check_unchanged(match, seen_version)
        record_answer(match, seat, player, standing_result(match).seen_from(seat.position))
        keep_up_with_result(match.stage, by=player)
    return match


def dispute_report(*, match: Match, player: Entry) -> Match:
    with changing_match(match) as match:
        if match.stage.rules.multiplayer:
            dispute_table(match, player)
            return match
        seat = _answering_seat(match, player)
        if match.status == Status.DISPUTED:
            return match
        if not awaits_answer(match, seat):
            raise Conflict(_("Match %d is confirmed. Ask the desk to correct it.") % match.number)
        save_result(match, Status.DISPUTED, standing_result(match), source=PHONE, by=player)
        write_log(match.event, gettext_noop("Disputed the report"), by=player, match=match)
        keep_up_with_result(match.stage, by=player)
    return match


def _answering_seat(match: Match, player: Entry) -> Seat:
    seat = match.seat_of(player)
    if seat is None:
        raise NotAllowed(_("Match %d is not one of yours.") % match.number)
    if match.reported_by_id == player.pk:
        raise NotAllowed(_("You made this report, so only your opponent can answer it."))
    if match.status not in UNSETTLED and not match.decided:
        raise Conflict(_("Match %d has no report to answer.") % match.number)
    return seat


def _check_unchanged(match: Match, seen_version: int | None) -> None:
    if seen_version not in (None, match.version):
        raise Conflict(_("That report has changed. Look at it again before you confirm it."))
