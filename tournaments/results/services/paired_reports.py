"""A player's report of a match that the format made. Callers hold the event's lock."""

from tournaments.checks.submission import Checked, Submission, require_depth
from tournaments.formats.history import Status
from tournaments.formats.outcome import read_outcome
from tournaments.models import Entry, Match, Seat
from tournaments.results.picks import (
    require_picks_for_scores,
    reveal_if_played,
    take_picks,
    without_picks,
)
from tournaments.results.services.checking import Checker
from tournaments.results.services.claims import (
    PHONE,
    Report,
    awaits_answer,
    first_status,
    log_report,
    record_answer,
    save_claim,
)
from tournaments.results.services.versions import counted_status, save_result
from tournaments.shared.queries.matches import facing_seats, matches_between


def report_paired(
    checker: Checker, player: Entry, opponent: Entry, submission: Submission
) -> Report:
    """The first report, an answer to the opponent's, or the player's own put right."""
    match = _trusted_match(checker, player, opponent) or checker.match_in_play(player, opponent)
    seat, theirs = facing_seats(match, player)
    require_picks_for_scores(match, submission)
    checked = checker.check(without_picks(checker.stage, submission), seat.fighter, theirs.fighter)
    take_picks(match, seat, None, submission)  # After the check, whose refusal may name a fighter.
    is_new = match.status == Status.OPEN
    if not is_new and match.reported_by != player:
        record_answer(match, seat, player, checked)
    elif is_new or seat.claim != str(checked.outcome):
        require_depth(checked, player.event.required_check)
        match.played_at = checker.time_played(submission)
        _record_report(match, player, checked)
    return Report(match, is_new)


def _trusted_match(checker: Checker, player: Entry, opponent: Entry) -> Match | None:
    """A match that counts on the opponent's word alone, unless these two have another to play."""
    matches = matches_between(checker.stage, player, opponent)
    if not matches or not all(match.decided for match in matches):
        return None
    return matches[-1] if awaits_answer(matches[-1], facing_seats(matches[-1], player)[0]) else None


def _record_report(match: Match, player: Entry, checked: Checked) -> None:
    seat, theirs = facing_seats(match, player)
    status = first_status(player.event, checked)
    if match.status == Status.DISPUTED:
        status = counted_status(checked) if _concedes(checked, theirs) else Status.DISPUTED
    elif match.status == Status.OPEN:
        save_claim(theirs, "")
    match.reported_by = player
    save_claim(seat, str(checked.outcome))
    save_result(match, status, checked.seen_from(seat.position), source=PHONE, by=player)
    reveal_if_played(match)
    log_report(match, player, checked)


def _concedes(checked: Checked, theirs: Seat) -> bool:
    return bool(theirs.claim) and read_outcome(theirs.claim).mirrored().agrees_with(checked.outcome)
