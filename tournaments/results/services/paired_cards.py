"""Paper where the format does the pairing: a line is its owner's report of a match that exists."""

from dataclasses import replace

from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict
from tournaments.checks.reconciliation import Meeting
from tournaments.checks.scores import write_scores
from tournaments.checks.submission import Submission, require_depth
from tournaments.files.rows import read_number
from tournaments.formats.history import Status
from tournaments.models import CardLine, Entry, Match, Result, Stage
from tournaments.results.pair_papers import papers_between
from tournaments.results.picks import take_picks, without_picks
from tournaments.results.services.checking import Checker
from tournaments.results.services.follow_on import keep_up_with_result
from tournaments.results.services.reconciler import Reconciler
from tournaments.shared.journal import Actor
from tournaments.shared.queries.matches import facing_seats, matches_between

MOST_MEETINGS = 99


def add_paired_line(
    checker: Checker,
    player: Entry,
    opponent: Entry,
    submission: Submission,
    meeting: str,
    *,
    by: Actor,
) -> CardLine:
    stage = checker.stage
    card, _created = stage.scorecards.get_or_create(entry=player)
    number = read_number(meeting, "meeting", MOST_MEETINGS)
    written = set(card.lines.filter(opponent=opponent).values_list("match_id", flat=True))
    match = _match_meant(checker, player, opponent, number, written)
    mine, theirs = facing_seats(match, player)
    if not match.decided:
        take_picks(match, mine, theirs, submission)
    checked = checker.check(without_picks(stage, submission), mine.fighter, theirs.fighter)
    require_depth(checked, stage.event.required_check)
    if match.status == Status.OPEN:
        # A match that has been reopened starts afresh.
        match.card_lines.all().delete()
        match.seats.update(claim="")
    fields = {
        "meeting": number,
        "result": str(checked.outcome),
        "scores": write_scores(checked.scores),
        "depth": checked.depth,
        "played_at": checker.time_played(submission),
    }
    line, _created = card.lines.update_or_create(opponent=opponent, match=match, defaults=fields)
    _judge(stage, match, player, opponent, by)
    return line


def remove_paired_line(stage: Stage, line: CardLine, *, by: Actor) -> None:
    match, player, opponent = line.match, line.card.entry, line.opponent
    line.delete()
    if match and match.result:
        _judge(stage, match, player, opponent, by)


def _match_meant(
    checker: Checker, player: Entry, opponent: Entry, number: int | None, written: set[int]
) -> Match:
    """The one with that meeting number, or the first that this card lacks, or else the last."""
    matches = matches_between(checker.stage, player, opponent)
    if not matches:
        return checker.match_in_play(player, opponent)  # Which says that they are not paired.
    if number is None:
        return next((match for match in matches if match.pk not in written), matches[-1])
    if number > len(matches):
        problem = _("%(one)s and %(other)s have not been paired for a meeting %(number)d.")
        raise Conflict(problem % {"one": player.name, "other": opponent.name, "number": number})
    return matches[number - 1]


def _judge(stage: Stage, match: Match, player: Entry, opponent: Entry, by: Actor) -> None:
    papers = papers_between(stage, player, opponent).popitem()[1]
    filed = next((each for each in papers.matches if each.match == match), None)
    if filed is None:
        return
    # Only what has happened since the match was last opened has any bearing on it.
    opened = [index for index, each in enumerate(filed.versions, 1) if not each.result]
    filed.versions = filed.versions[max(opened, default=0) :]
    if any(version.source == Result.Source.RULES for version in filed.versions):
        return
    # Each line names its match, so one that differs from the result contests it.
    papers.lines = {
        replace(line, kept_in=None): row
        for line, row in papers.lines.items()
        if row.match_id == match.pk
    }
    meeting = Meeting(filed.recorded(), {line.side: line for line in papers.lines})
    if all(seat.claim for seat in filed.seats) and match.decided:
        return  # Both players have agreed on it themselves.
    reconciler = Reconciler(stage, source=Result.Source.PAPER, by=by)
    if meeting.speakers:
        reconciler.file(papers, meeting, filed)
    else:
        reconciler.clear(filed, Status.OPEN)
    reconciler.save()
    if match.decided or filed.match.decided:
        keep_up_with_result(stage, by=by)
