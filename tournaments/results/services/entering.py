"""A first result from staff, typed or in a file. Callers hold the event's lock, and log."""

from tournaments.checks.submission import Submission, require_depth
from tournaments.formats.history import Status
from tournaments.formats.outcome import read_outcome
from tournaments.models import Entry, Match, Result
from tournaments.results.picks import take_picks, without_picks
from tournaments.results.services.checking import Checker
from tournaments.results.services.versions import NewMatch, counted_status, save_result
from tournaments.shared.journal import Actor
from tournaments.shared.queries.matches import facing_seats, matches_between


def check_new_match(
    checker: Checker, player: Entry, opponent: Entry, submission: Submission, *, meetings: int
) -> NewMatch:
    checker.check_players(player, opponent)
    checked = checker.check(submission, player, opponent)
    require_depth(checked, checker.stage.event.required_check)
    played_at = checker.time_played(submission)
    checker.check_may_meet(player, opponent, meetings=meetings)
    return NewMatch(player, opponent, checked, played_at)


def settle_open_match(
    checker: Checker,
    player: Entry,
    opponent: Entry,
    submission: Submission,
    *,
    source: Result.Source,
    by: Actor,
) -> Match:
    """The caller advances the winner, which a whole file need not do after every row."""
    checker.check_players(player, opponent)
    if walkover := _walkover_saying(checker, player, opponent, submission):
        return walkover
    match = checker.match_in_play(player, opponent)
    mine, theirs = facing_seats(match, player)
    take_picks(match, mine, theirs, submission)
    submission = without_picks(checker.stage, submission)
    checked = checker.check(submission, mine.fighter, theirs.fighter).seen_from(mine.position)
    require_depth(checked, checker.stage.event.required_check)
    match.played_at = checker.time_played(submission)
    save_result(match, counted_status(checked), checked, source=source, by=by)
    return match


def _walkover_saying(
    checker: Checker, player: Entry, opponent: Entry, submission: Submission
) -> Match | None:
    """The forfeit that a drop has given already, when the desk then enters the same one."""
    if player.active and opponent.active:
        return None
    for match in matches_between(checker.stage, player, opponent)[-1:]:
        seat, _theirs = facing_seats(match, player)
        given = match.outcome.seen_from(seat.position)
        is_walkover = match.status == Status.FORFEIT and match.details
        if is_walkover and read_outcome(submission.result) == given:
            return match
    return None
