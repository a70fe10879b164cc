"""Results from players: reporting, and the opponent's confirmation or dispute."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, NotAllowed
from tournaments.checks.submission import Checked, Submission, require_depth
from tournaments.formats.history import UNSETTLED, Status
from tournaments.formats.outcome import read_outcome
from tournaments.models import Entry, Event, Match, Result, Seat
from tournaments.selectors.matches import find_match, matches_between
from tournaments.selectors.pair_papers import lines_between
from tournaments.services.beside_paper import PairOnPaper
from tournaments.services.beside_paper import SameMeeting as SameMeeting
from tournaments.services.checking import Checker
from tournaments.services.journal import write_log
from tournaments.services.multiplayer_versions import confirm_table, dispute_table
from tournaments.services.picks import reveal_if_played, take_picks, without_picks
from tournaments.services.results import changing_match, facing_seats
from tournaments.services.roster import changing_entry
from tournaments.services.upkeep import keep_up_with_result
from tournaments.services.versions import (
    NewMatch,
    add_matches,
    counted_status,
    save_result,
    standing_result,
)

PHONE = Result.Source.PHONE


@dataclass(frozen=True)
class Report:
    match: Match
    is_new: bool  # False when it answered the opponent's report, or repeated the player's own.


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
            report = _report_paired(checker, player, opponent, submission)
            keep_up_with_result(event.stage, by=player)
            return report
        return _report_challenge(checker, player, opponent, submission, new_meeting)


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
        _answer(match, seat, player, standing_result(match).seen_from(seat.position))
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


def awaits_answer(match: Match, seat: Seat) -> bool:
    """Whether the opponent's report stands, and this seat's player has yet to speak."""
    if seat.claim or match.reported_by_id in (None, seat.entry_id):
        return False
    # A trusted report counts at once, and is open to challenge while it is the only version.
    return match.status == Status.PENDING or (match.decided and _only_reported(match))


def _only_reported(match: Match) -> bool:
    return match.version == 1 or match.results.filter(version=match.version, source=PHONE).exists()


def _report_challenge(
    checker: Checker,
    player: Entry,
    opponent: Entry,
    submission: Submission,
    new_meeting: bool | None,
) -> Report:
    event, stage = player.event, checker.stage
    checked = checker.check(submission, player, opponent)
    played_at = checker.time_played(submission)
    if lines_between(stage, player, opponent).exists():
        require_depth(checked, event.required_check)
        on_paper = PairOnPaper(checker, NewMatch(player, opponent, checked, played_at))
        joined, is_new = on_paper.report(new_meeting=new_meeting)
        _log_report(joined, player, checked)
        return Report(find_match(event, joined.number), is_new)

    meetings = matches_between(stage, player, opponent)
    if not new_meeting and (match := _match_answered(meetings, player, checked)):
        seat, _theirs = facing_seats(match, player)
        if new_meeting is None and not _agrees(match, seat, checked):
            raise SameMeeting(opponent, str(match.outcome.seen_from(seat.position)))
        _answer(match, seat, player, checked)
        return Report(match, is_new=False)

    require_depth(checked, event.required_check)
    checker.check_may_meet(player, opponent, meetings=len(meetings))
    new = NewMatch(player, opponent, checked, played_at)
    [number] = add_matches(stage, [new], _first_status(event, checked), source=PHONE, by=player)
    if new_meeting:
        event.matches.filter(number=number).update(set_apart=True)
    match = find_match(event, number)
    _log_report(match, player, checked)
    return Report(match, is_new=True)


def _match_answered(meetings: list[Match], player: Entry, checked: Checked) -> Match | None:
    """The opponent's oldest report that this one mirrors, or else their oldest pending one."""
    seated = [(match, facing_seats(match, player)[0]) for match in meetings]
    waiting = [(match, seat) for match, seat in seated if awaits_answer(match, seat)]
    mirrored = (match for match, seat in waiting if _agrees(match, seat, checked))
    pending = (match for match, _seat in waiting if match.status == Status.PENDING)
    return next(mirrored, None) or next(pending, None)


def _report_paired(
    checker: Checker, player: Entry, opponent: Entry, submission: Submission
) -> Report:
    match = _trusted_match(checker, player, opponent) or checker.match_in_play(player, opponent)
    seat, theirs = facing_seats(match, player)
    checked = checker.check(without_picks(checker.stage, submission), seat.fighter, theirs.fighter)
    take_picks(match, seat, None, submission)  # After the check, whose refusal may name a fighter.
    if match.status != Status.OPEN and match.reported_by != player:
        _answer(match, seat, player, checked)
        return Report(match, is_new=False)
    if match.status != Status.OPEN and seat.claim == str(checked.outcome):
        return Report(match, is_new=False)

    require_depth(checked, player.event.required_check)
    status = _first_status(player.event, checked)
    if match.status == Status.DISPUTED:
        conceded = theirs.claim and read_outcome(theirs.claim).mirrored().agrees_with(
            checked.outcome
        )
        status = counted_status(checked) if conceded else Status.DISPUTED
    elif match.status == Status.OPEN:
        _save_claim(theirs, "")
    is_new = match.status == Status.OPEN
    match.reported_by, match.played_at = player, checker.time_played(submission)
    _save_claim(seat, str(checked.outcome))
    save_result(match, status, checked.seen_from(seat.position), source=PHONE, by=player)
    reveal_if_played(match)
    _log_report(match, player, checked)
    return Report(match, is_new)


def _trusted_match(checker: Checker, player: Entry, opponent: Entry) -> Match | None:
    """A match that counts on the opponent's word alone, unless these two have another to play."""
    matches = matches_between(checker.stage, player, opponent)
    if not matches or not all(match.decided for match in matches):
        return None
    return matches[-1] if awaits_answer(matches[-1], facing_seats(matches[-1], player)[0]) else None


def _first_status(event: Event, checked: Checked) -> Status:
    return counted_status(checked) if event.confirmation == "trust" else Status.PENDING


def _agrees(match: Match, seat: Seat, checked: Checked) -> bool:
    return match.outcome.agrees_with(checked.outcome.seen_from(seat.position))


def _answer(match: Match, seat: Seat, player: Entry, checked: Checked) -> None:
    """Record the second player's account, which confirms the first or disputes it."""
    _save_claim(seat, str(checked.outcome))
    reported = standing_result(match)
    if _agrees(match, seat, checked):
        agreed = _fuller_account(reported, checked.seen_from(seat.position))
        save_result(match, counted_status(agreed), agreed, source=PHONE, by=player)
        reveal_if_played(match)
        message = gettext_noop("Confirmed %(result)s")
    else:
        save_result(match, Status.DISPUTED, reported, source=PHONE, by=player)
        message = gettext_noop("Disputed the report, and claimed %(result)s")
    write_log(match.event, message, by=player, match=match, result=seat.claim)


def _fuller_account(first: Checked, second: Checked) -> Checked:
    fuller = max(first, second, key=lambda each: (each.depth.level, bool(each.scores)))
    if fuller.scores:
        return fuller  # Its scores go round by round with its own marks.
    return replace(fuller, outcome=first.outcome.merged_with(second.outcome))


def _answering_seat(match: Match, player: Entry) -> Seat:
    seat = match.seat_of(player)
    if seat is None:
        raise NotAllowed(_("Match %d is not one of yours.") % match.number)
    if match.reported_by == player:
        raise NotAllowed(_("You made this report, so only your opponent can answer it."))
    if match.status not in UNSETTLED and not match.decided:
        raise Conflict(_("Match %d has no report to answer.") % match.number)
    return seat


def _check_unchanged(match: Match, seen_version: int | None) -> None:
    if seen_version not in (None, match.version):
        raise Conflict(_("That report has changed. Look at it again before you confirm it."))


def _save_claim(seat: Seat, claim: str) -> None:
    seat.claim = claim
    seat.save(update_fields=["claim"])


def _log_report(match: Match, player: Entry, checked: Checked) -> None:
    message = gettext_noop("Reported %(result)s")
    write_log(player.event, message, by=player, match=match, result=str(checked.outcome))
