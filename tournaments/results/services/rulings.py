"""What the desk does about a result: enter, confirm, settle, correct, void, and take that back."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from tournaments.checks.agreement import Account, Ruling
from tournaments.checks.submission import Checked, Submission
from tournaments.checks.which_match import match_for_ruling
from tournaments.formats.history import UNSETTLED, Status
from tournaments.formats.paired import latest_round
from tournaments.models import Entry, Event, Match, Result, Seat, Stage
from tournaments.results.evidence import Evidence, lookalikes
from tournaments.results.picks import amend_picks, note_repeats, takes_picks, without_picks
from tournaments.results.services.follow_on import Cascade
from tournaments.results.services.record import Ledger, record
from tournaments.results.sorting import Refiling
from tournaments.results.wording import Candidate, as_typed, choice_for_desk
from tournaments.shared.journal import Actor, Stale, changing
from tournaments.shared.queries.matches import find_match, with_players
from tournaments.shared.queries.multiplayer import find_table
from tournaments.shared.queries.stages import MAX_TABLE, load_history

DESK = Result.Source.DESK


class WhichMatch(Conflict):
    """Asks the desk whether a result is of a match that is known already, or of another."""

    def __init__(self, choices: Sequence[Candidate]) -> None:
        self.choices = choices
        super().__init__(_("Is this the same match?"))


def enter_result(
    *,
    player: Entry,
    opponent: Entry,
    submission: Submission,
    new_meeting: bool | None = False,
    match: int | None = None,
    seen_version: int | None = None,
    by: Actor = None,
) -> Match:
    """Counts at once. It settles the pair's open match, or one of theirs that waits for the desk.

    With `new_meeting` None, raises `WhichMatch` if it may be of a match that is known already.
    """
    with record(player.event, by=by) as ledger:
        player, opponent = ledger.entries(player, opponent)
        if match is None:
            evidence = rule_between(ledger, player, opponent, submission, DESK, new_meeting)
        else:
            evidence = ledger.match(match)
            if set(evidence.players) != {player, opponent}:
                problem = _("Match %(number)d is no longer between %(one)s and %(other)s.")
                raise Stale(problem % {"number": match, "one": player.name, "other": opponent.name})
            seat = evidence.players.index(player)
            if seen_version is None and evidence.match.decided:
                raise _changed(evidence.match)
            rule_on(ledger, evidence, submission, seat=seat, seen_version=seen_version, enters=True)
            return evidence.match
        result = as_typed(evidence.decision.account, evidence)
        message = gettext_noop("Entered %(result)s")
        ledger.log(message, evidence.match, evidence.players[0], result=result)
    return find_match(ledger.event, evidence.match.number)


def enter_table(
    *,
    event: Event,
    table: int,
    submission: Submission,
    seen_version: int | None = None,
    by: Actor = None,
) -> Match:
    """For the table with this number in the present seating."""
    with record(event, by=by) as ledger:
        if not 1 <= table <= MAX_TABLE:
            raise Refused(_("There is no table %d.") % table)
        stage = ledger.event.stage
        evidence = table_to_enter(ledger, present_seating(stage), table)
        rule_on(ledger, evidence, submission, seen_version=seen_version, enters=True)
    return evidence.match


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
    with record(match.event, by=by, cascade=cascade) as ledger:
        evidence = ledger.match(match.number)
        match = evidence.match
        if takes_picks(match.stage):
            _rule_with_picks(ledger, evidence, submission, seen_version)
        else:
            rule_on(ledger, evidence, submission, seen_version=seen_version)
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
    with record(match.event, by=by, cascade=cascade) as ledger:
        evidence = ledger.match(match.number)
        match = evidence.match
        _check_as_seen(evidence.match, seen_version)
        if match.status != Status.VOID:
            _check_may_be_ruled_on(ledger, evidence)
            ledger.rule(evidence, Ruling(None))
            was = match.result or "-"
            ledger.log(gettext_noop("Voided %(was)s"), match, evidence.players[0], was=was)
    return find_match(ledger.event, match.number)


def withdraw_ruling(
    *,
    match: Match,
    play_again: bool = False,
    seen_version: int | None = None,
    cascade: Cascade = False,
    by: Actor = None,
) -> Match:
    """What the players said of it stands again, unless it is to be played again."""
    with record(match.event, by=by, cascade=cascade) as ledger:
        evidence = ledger.match(match.number)
        match = evidence.match
        _check_as_seen(evidence.match, seen_version)
        if not evidence.has_desk_ruling:
            raise Conflict(_("Match %d has no ruling of the desk's to withdraw.") % match.number)
        if evidence.standing or match.stage.rules.paired:
            _check_may_be_ruled_on(ledger, evidence)
        if play_again:
            ledger.start_afresh(evidence)
        ledger.rule(evidence, None, note=_("The ruling was withdrawn."))
        was = match.result or match.status
        ledger.log(gettext_noop("Withdrew the ruling of %(was)s"), match, match.players[0], was=was)
    return find_match(ledger.event, match.number)


def confirm_matches(
    *,
    event: Event,
    numbers: Collection[int] | None = None,
    seen_versions: Mapping[int, int] = {},
    by: Actor = None,
) -> int:
    """Confirm these pending reports, or all but those that may repeat another match.

    One that has since been disputed is left alone.
    """
    with record(event, by=by) as ledger:
        pending = ledger.event.matches.filter(status=Status.PENDING)
        if numbers is None:
            in_doubt = [each.match.pk for each, _others in lookalikes(ledger.event.stage)]
            pending = pending.exclude(pk__in=in_doubt)
        else:
            pending = pending.filter(number__in=numbers)
        chosen = ledger.matches(list(with_players(pending)))
        for evidence in chosen:
            _check_as_seen(evidence.match, seen_versions.get(evidence.match.number))
            _rule(ledger, evidence, evidence.decision.account)
    return len(chosen)


def count_on_trust(event: Event, *, by: Actor) -> None:
    """Once an event trusts its players, the reports that were waiting count."""
    with record(event, by=by) as ledger:
        pending = ledger.event.matches.filter(status=Status.PENDING)
        for evidence in ledger.matches(list(with_players(pending))):
            ledger.decide_again(evidence)


def settle_as_counts(*, event: Event, seen_versions: Mapping[int, int], by: Actor = None) -> int:
    """Of these matches, settle those that are disputed only for the order of their rounds."""
    with record(event, by=by) as ledger:
        disputed = ledger.event.matches.filter(status=Status.DISPUTED, number__in=seen_versions)
        chosen = ledger.matches(list(with_players(disputed)))
        chosen = [each for each in chosen if each.decision.only_order_differs]
        for evidence in chosen:
            _check_as_seen(evidence.match, seen_versions[evidence.match.number])
            _rule(ledger, evidence, Checked(evidence.match.outcome.count))
    return len(chosen)


def merge_match(
    *, match: Match, into: int, seen_version: int | None = None, by: Actor = None
) -> Match:
    """The line that made this match is of the other one after all, whatever it says."""
    with record(match.event, by=by) as ledger:
        evidence = ledger.match(match.number)
        _check_as_seen(evidence.match, seen_version)
        player, opponent = filter(None, evidence.players)
        others = ledger.pair(player, opponent, evidence.match.stage).may_also_be(evidence)
        home = next((each for each in others if each.match.number == into), None)
        if home is None:
            problem = _("Match %(number)d has changed, and cannot become part of match %(into)d.")
            raise Stale(problem % {"number": match.number, "into": into})
        ledger.move([Refiling(evidence.standing[0], evidence, home)], named=True)
        message = gettext_noop("Moved the line of match %(number)d to this one")
        ledger.log(message, home.match, player, number=match.number)
    return home.match


def rule_between(
    ledger: Ledger,
    player: Entry,
    opponent: Entry,
    submission: Submission,
    source: str,
    new_meeting: bool | None = False,
) -> Evidence:
    """A first result, typed or in a file, that names its players and no match. The caller logs."""
    checker = ledger.checker()
    checker.check_players(player, opponent)
    pair = ledger.pair_in_play(player, opponent)
    known = pair.known_to(player)
    outcome = checker.outcome_of(submission, player, opponent, pair)
    for walkover in pair.live[-1:]:  # A drop has given the forfeit that the desk now enters.
        is_same = walkover.known_to(player).result == outcome
        if is_same and walkover.match.is_walkover and not (player.active and opponent.active):
            return walkover
    guess = match_for_ruling(known, outcome, now=checker.now)
    if new_meeting is None and guess.doubts:
        one, other = map(ledger.event.label, (player, opponent))
        raise WhichMatch([choice_for_desk(each, one, other, outcome) for each in guess.doubts])
    if checker.stage.rules.paired:
        evidence = pair.numbered(checker.match_in_play(player, opponent, known).number)
    elif guess.match and not new_meeting:
        evidence = pair.numbered(guess.match.number)
    else:
        checker.check_may_meet(player, opponent, meetings=len(pair.live))
        evidence = ledger.new_match(player, opponent, pair, set_apart=bool(new_meeting))
    account = checker.check_for(evidence, submission, evidence.players.index(player))
    account = _upheld(evidence, account)
    checker.require_depth(account)
    if submission.time.strip() or not evidence.match.played_at:
        evidence.match.played_at = checker.time_played(submission)
    ledger.rule(evidence, Ruling(account), source)
    return evidence


def rule_on(
    ledger: Ledger,
    evidence: Evidence,
    submission: Submission,
    *,
    seat: int = 0,
    seen_version: int | None = None,
    source: str = DESK,
    enters: bool = False,
) -> None:
    """A result for this very match, as the player in `seat` saw it.

    A correction, even of an open match, needs no scores: it is the way in for a result whose
    scores nobody noted, or the dice refuse. One that the desk `enters` is held to all that the
    event requires.
    """
    match, checker = evidence.match, ledger.checker(evidence.match.stage)
    if match.status != Status.PENDING:
        _check_as_seen(evidence.match, seen_version)
    _check_may_be_ruled_on(ledger, evidence)
    is_first = match.status == Status.OPEN and (enters or match.stage.rules.multiplayer)
    account = checker.check_for(evidence, submission, seat, admit=is_first)
    if not account.agrees_with(evidence.decision.account):  # A report that bears it out is no news.
        _check_as_seen(evidence.match, seen_version)
    if is_first and enters:
        checker.require_depth(account)
    _rule(ledger, evidence, _upheld(evidence, account), source)


def _rule_with_picks(
    ledger: Ledger, evidence: Evidence, submission: Submission, seen_version: int | None
) -> None:
    """A result that is left blank stays as it is, so that the fighters alone can be put right."""
    match = evidence.match
    has_result = bool(submission.result.strip()) or submission.record is not None
    if match.decided and not has_result:
        submission = replace(
            submission, result=match.result, scores=submission.scores or match.scores
        )
    is_news = amend_picks(match, submission)
    submission = without_picks(match.stage, submission)
    if not is_news:
        rule_on(ledger, evidence, submission, seen_version=seen_version)
        return
    _check_as_seen(evidence.match, seen_version)
    _check_may_be_ruled_on(ledger, evidence)
    checker = ledger.checker(match.stage)
    # Nobody's scores or record are upheld, since they were checked against other dice.
    account = checker.check_for(evidence, submission, admit=False)
    if match.status == Status.OPEN:
        note_repeats(match)
    _rule(ledger, evidence, account)
    ledger.rule(evidence, Ruling(account))
    fighters = " v ".join(seat.fighter_name or "?" for seat in match.seats.all())
    ledger.log(gettext_noop("Set the fighters to %(fighters)s"), match, fighters=fighters)


def present_seating(stage: Stage) -> int:
    if not stage.rules.multiplayer:
        raise Conflict(_("This stage has matches between two players, and no table results."))
    if not (number := latest_round(load_history(stage))):
        raise Conflict(_("Nobody has been seated yet. Pair the event first."))
    return number


def table_to_enter(ledger: Ledger, seating: int, table: int) -> Evidence:
    match = find_table(ledger.event.stage, seating, table)
    if match.decided:
        problem = _("Table %(table)d already has its result. To change it, correct match %(id)d.")
        raise Conflict(problem % {"table": match.table, "id": match.number})
    return ledger.matches([match])[0]


@contextmanager
def changing_match(match: Match, *, seen_version: int | None = None) -> Iterator[Match]:
    """Like `changing`, and yields the match as it now stands, if that is what the editor saw."""
    with changing(match.event) as event:
        current = find_match(event, match.number)
        _check_as_seen(current, seen_version)
        yield current


def _check_as_seen(match: Match, seen_version: int | None) -> None:
    if seen_version not in (None, match.version):
        raise _changed(match)


def _changed(match: Match) -> Stale:
    problem = _(
        "Somebody changed match %(number)d while you were looking at it. It is now "
        "%(result)s (%(status)s). Check it, and try again if it still needs changing."
    )
    now = {"result": match.result or "-", "status": match.get_status_display()}
    return Stale(problem % (now | {"number": match.number}))


def _check_may_be_ruled_on(ledger: Ledger, evidence: Evidence) -> None:
    match, players = evidence.match, list(filter(None, evidence.players))
    if len(players) < max(2, len(evidence.players)):
        problem = _("Match %d does not have two players, so it cannot have a result.")
        raise Conflict(problem % match.number)
    if match.status != Status.VOID:
        return
    if not match.stage.rules.paired:
        met = len(ledger.pair(players[0], players[1], match.stage).live)
        ledger.checker(match.stage).check_may_meet(players[0], players[1], meetings=met)
    elif not (match.slot or match.table):
        problem = _("Match %d belongs to a pairing that was undone, so it cannot have a result.")
        raise Conflict(problem % match.number)
    elif not match.stage.rules.advances_winners:
        seats = Seat.objects.filter(match__stage=match.stage, match__round=match.round)
        if seat := seats.filter(entry__in=players).exclude(match__status=Status.VOID).first():
            problem = _("Match %(number)d must stay void: %(name)s has since had another table.")
            raise Conflict(problem % {"number": match.number, "name": seat.entry})


def _upheld(evidence: Evidence, account: Account) -> Account:
    """A ruling that upholds a claim takes the scores or the record that came with it."""
    said = [evidence.decision.account, *(claim.account for claim in evidence.standing)]
    alike = [each for each in said if each and each.bears_out(account)]
    return max([account, *alike], key=lambda each: each.fullness)


def _rule(ledger: Ledger, evidence: Evidence, account: Account | None, source: str = DESK) -> None:
    match, decision = evidence.match, evidence.decision
    was, is_in_question = decision.account, decision.contrary or any(decision.actions.values())
    is_said = evidence.has_desk_ruling or not (evidence.ruling or is_in_question)
    if match.decided and is_said and account == was:
        return  # A second click changes nothing.
    ledger.rule(evidence, Ruling(account), source)
    if match.decided and not (account and account.agrees_with(was)):
        message = gettext_noop("Corrected %(was)s to %(result)s")
    elif match.status == Status.OPEN:
        message = gettext_noop("Entered %(result)s")
    else:
        message = gettext_noop("Settled as %(result)s")
    details = {"was": as_typed(was, evidence), "result": as_typed(account, evidence)}
    ledger.log(message, match, evidence.players[0], **details)
