"""Results from the desk: entering, correcting, settling and voiding."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict
from tournaments.checks.submission import Checked, Submission
from tournaments.formats.history import UNSETTLED, Status
from tournaments.formats.multiplayer.report import TableReport
from tournaments.models import Entry, Event, Match, Result
from tournaments.results.pair_papers import lines_between
from tournaments.results.picks import reveal_if_played, take_picks
from tournaments.results.services.beside_paper import PairOnPaper
from tournaments.results.services.checking import Checker
from tournaments.results.services.entering import check_new_match, settle_open_match
from tournaments.results.services.follow_on import Cascade, keep_up, keep_up_with_result
from tournaments.results.services.multiplayer_versions import rule_on_table, uphold_table
from tournaments.results.services.versions import (
    add_match,
    counted_status,
    save_result,
    standing_result,
)
from tournaments.shared.journal import Actor, Stale, changing, write_log
from tournaments.shared.queries.matches import find_match, matches_between, with_players


@contextmanager
def changing_match(match: Match, *, seen_version: int | None = None) -> Iterator[Match]:
    """Like `changing`, and yields the match as it now stands, if that is what the editor saw."""
    with changing(match.event) as event:
        current = find_match(event, match.number)
        _check_as_seen(current, seen_version)
        yield current


def _check_as_seen(match: Match, seen_version: int | None) -> None:
    if seen_version not in (None, match.version):
        problem = _(
            "Somebody changed match %(number)d while you were looking at it. It is now "
            "%(result)s (%(status)s). Check it, and try again if it still needs changing."
        )
        now = {"result": match.result or "-", "status": match.get_status_display()}
        raise Stale(problem % (now | {"number": match.number}))


def enter_result(
    *, player: Entry, opponent: Entry, submission: Submission, by: Actor = None
) -> Match:
    """Entered by staff, so confirmed. In a paired stage it settles the pair's open match."""
    with changing(player.event) as event:
        player, opponent = (event.entries.get(pk=entry.pk) for entry in (player, opponent))
        checker, source = Checker(event.stage), Result.Source.DESK
        if event.stage.rules.paired:
            match = settle_open_match(checker, player, opponent, submission, source=source, by=by)
            keep_up_with_result(event.stage, by=by)
        elif lines_between(event.stage, player, opponent).exists():
            new = check_new_match(checker, player, opponent, submission, meetings=0)
            match = find_match(event, PairOnPaper(checker, new).enter(source=source, by=by).number)
        else:
            meetings = len(matches_between(event.stage, player, opponent))
            new = check_new_match(checker, player, opponent, submission, meetings=meetings)
            added = add_match(event.stage, new, Status.CONFIRMED, source=source, by=by)
            match = find_match(event, added.number)
        message = gettext_noop("Entered %(result)s")
        write_log(event, message, by=by, entry=match.players[0], match=match, result=match.result)
    return match


def correct_result(
    *,
    match: Match,
    submission: Submission,
    seen_version: int | None = None,
    cascade: Cascade = False,
    by: Actor = None,
) -> Match:
    """Give a match the result that its first player should have had. The old one is kept.

    Raises `NeedsCascade`, with the list, if that would void later results and `cascade` is not set.
    """
    with changing_match(match, seen_version=seen_version) as match:
        _check_may_be_ruled_on(match)
        if match.stage.rules.multiplayer:
            rule_on_table(match, submission, by=by)
            return match
        checker = Checker(match.stage)
        first, second = match.seats.all()
        if match.status == Status.VOID and not match.stage.rules.paired:
            player, opponent = filter(None, match.players)
            meetings = len(matches_between(match.stage, player, opponent))
            checker.check_may_meet(player, opponent, meetings=meetings)
        take_picks(match, first, second, submission)
        checked = checker.check_result(submission, first.fighter, second.fighter)
        _replace_result(match, _keeping_evidence(match, checked), by)
        keep_up(match.stage, by=by, cascade=cascade)
    return match


def settle_match(
    *, match: Match, submission: Submission, seen_version: int | None = None, by: Actor = None
) -> Match:
    """Rule on a pending or disputed match. The result `void` strikes it out."""
    with changing_match(match, seen_version=seen_version) as match:
        if match.status not in UNSETTLED:
            problem = _("Match %(number)d is %(status)s, not pending or disputed. Correct it.")
            raise Conflict(problem % {"number": match.number, "status": match.status})
        if submission.result.strip().lower() == Status.VOID:
            return void_match(match=match, by=by)
        return correct_result(match=match, submission=submission, by=by)


def void_match(
    *, match: Match, seen_version: int | None = None, cascade: Cascade = False, by: Actor = None
) -> Match:
    """It stays in the history, and counts for nothing: not even as a meeting.

    A bracket cannot do without a match, so there it opens again.
    """
    with changing_match(match, seen_version=seen_version) as match:
        if match.status != Status.VOID:
            _check_may_be_ruled_on(match)
            was = match.result or "-"
            save_result(match, Status.VOID, None, source=Result.Source.DESK, by=by)
            message = gettext_noop("Voided %(was)s")
            write_log(match.event, message, by=by, entry=match.players[0], match=match, was=was)
            keep_up(match.stage, by=by, cascade=cascade)
            match = find_match(match.event, match.number)
    return match


def confirm_matches(
    *,
    event: Event,
    numbers: Collection[int] | None = None,
    seen_versions: Mapping[int, int] = {},
    by: Actor = None,
) -> int:
    """Confirm these pending reports, or all. One that has since been disputed is left alone."""
    with changing(event) as event:
        pending = event.matches.filter(status=Status.PENDING)
        chosen = list(
            with_players(pending if numbers is None else pending.filter(number__in=numbers))
        )
        for match in chosen:
            _check_as_seen(match, seen_versions.get(match.number))
            if TableReport.kept_in(match.details):
                uphold_table(match, by=by)
            else:
                _replace_result(match, standing_result(match), by)
        keep_up_with_result(event.stage, by=by)
    return len(chosen)


def _check_may_be_ruled_on(match: Match) -> None:
    if len(match.players) < 2 or None in match.players:
        problem = _("Match %d does not have two players, so it cannot have a result.")
        raise Conflict(problem % match.number)
    if match.status == Status.VOID and match.stage.rules.paired and not (match.slot or match.table):
        problem = _("Match %d belongs to a pairing that was undone, so it cannot have a result.")
        raise Conflict(problem % match.number)


def _keeping_evidence(match: Match, checked: Checked) -> Checked:
    """Upholding a result must not cost it the scores or the replay that it came with."""
    upheld = match.result == str(checked.outcome) and not checked.scores
    return standing_result(match) if upheld else checked


def _replace_result(match: Match, checked: Checked, by: Actor) -> None:
    was, was_decided = match.result or "-", match.decided
    if was_decided and not match.details and checked == standing_result(match):
        return  # A double click changes nothing.
    save_result(match, counted_status(checked), checked, source=Result.Source.DESK, by=by)
    reveal_if_played(match)
    message = (
        gettext_noop("Corrected %(was)s to %(result)s")
        if was_decided
        else gettext_noop("Settled as %(result)s")
    )
    details = {"was": was, "result": match.result}
    write_log(match.event, message, by=by, entry=match.players[0], match=match, **details)
