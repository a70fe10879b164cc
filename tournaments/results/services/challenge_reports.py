"""A player's report in a free-for-all, which answers a match or makes one. Needs the lock."""

from tournaments.checks.submission import Checked, Submission, require_depth
from tournaments.formats.history import Status
from tournaments.models import Entry, Match
from tournaments.results.pair_papers import lines_between
from tournaments.results.services.beside_paper import PairOnPaper, SameMeeting
from tournaments.results.services.checking import Checker
from tournaments.results.services.claims import (
    PHONE,
    Report,
    agrees,
    awaits_answer,
    first_status,
    log_report,
    record_answer,
)
from tournaments.results.services.versions import NewMatch, add_match
from tournaments.shared.queries.matches import facing_seats, find_match, matches_between


def report_challenge(
    checker: Checker,
    player: Entry,
    opponent: Entry,
    submission: Submission,
    new_meeting: bool | None,
) -> Report:
    checked = checker.check(submission, player, opponent)
    new = NewMatch(player, opponent, checked, checker.time_played(submission))
    if lines_between(checker.stage, player, opponent).exists():
        return _report_beside_paper(checker, new, new_meeting)

    meetings = matches_between(checker.stage, player, opponent)
    if new_meeting or not (match := _match_answered(meetings, player, checked)):
        return _report_new_match(checker, new, len(meetings), set_apart=bool(new_meeting))
    seat, _theirs = facing_seats(match, player)
    if new_meeting is None and not agrees(match, seat, checked):
        raise SameMeeting(opponent, str(match.outcome.seen_from(seat.position)))
    record_answer(match, seat, player, checked)
    return Report(match, is_new=False)


def _report_beside_paper(checker: Checker, new: NewMatch, new_meeting: bool | None) -> Report:
    event = new.player.event
    require_depth(new.checked, event.required_check)
    joined, is_new = PairOnPaper(checker, new).report(new_meeting=new_meeting)
    log_report(joined, new.player, new.checked)
    return Report(find_match(event, joined.number), is_new)


def _report_new_match(checker: Checker, new: NewMatch, meetings: int, *, set_apart: bool) -> Report:
    event = new.player.event
    require_depth(new.checked, event.required_check)
    checker.check_may_meet(new.player, new.opponent, meetings=meetings)
    status = first_status(event, new.checked)
    match = add_match(checker.stage, new, status, source=PHONE, by=new.player)
    if set_apart:
        match.set_apart = True
        match.save(update_fields=["set_apart"])
    log_report(match, new.player, new.checked)
    return Report(match, is_new=True, players=(new.player, new.opponent))


def _match_answered(meetings: list[Match], player: Entry, checked: Checked) -> Match | None:
    """The opponent's oldest report that this one mirrors, or else their oldest pending one."""
    seated = [(match, facing_seats(match, player)[0]) for match in meetings]
    waiting = [(match, seat) for match, seat in seated if awaits_answer(match, seat)]
    mirrored = (match for match, seat in waiting if agrees(match, seat, checked))
    pending = (match for match, _seat in waiting if match.status == Status.PENDING)
    return next(mirrored, None) or next(pending, None)
