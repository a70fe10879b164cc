"""What players do about a result: report, confirm, dispute, change and withdraw."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, NotAllowed
from tournaments.checks.agreement import Account, Action, ClaimKind
from tournaments.checks.submission import Submission
from tournaments.checks.which_match import Known, match_for_report, repeated_by
from tournaments.formats.history import UNSETTLED, Status
from tournaments.formats.outcome import Outcome
from tournaments.models import Claim, Entry, Match, Result
from tournaments.results.evidence import Evidence, PairEvidence
from tournaments.results.services.record import PAPER, PHONE, Ledger, record
from tournaments.results.wording import Candidate, as_reported, choice_for_player, written
from tournaments.shared.journal import Stale
from tournaments.shared.queries.matches import find_match


@dataclass(frozen=True)
class Report:
    match: Match
    is_new: bool  # False when it answered the opponent's report, or repeated the player's own.
    players: tuple[Entry, ...] = ()  # Of a match that was made just now, and not read back.


class SameMeeting(Conflict):
    """Asks whether a report is of a match that is known already, or of a new one."""

    def __init__(
        self,
        opponent: Entry,
        theirs: str,
        *,
        on_own_card: bool = False,
        choices: Sequence[Candidate] = (),
    ) -> None:
        self.on_own_card, self.choices = on_own_card, choices
        name = opponent.event.label(opponent)
        super().__init__(choices[0].text if choices else as_reported(name, theirs))


class AlreadyCounts(Conflict):
    def __init__(self, match: Match, *, has_spoken: bool = False) -> None:
        super().__init__(_("Match %d is confirmed. Ask the desk to correct it.") % match.number)
        self.match, self.has_spoken = match, has_spoken


def report_result(
    *,
    player: Entry,
    opponent: Entry,
    submission: Submission,
    new_meeting: bool | None = False,
    match: int | None = None,
    seen_version: int | None = None,
    seen_up_to: int | None = None,
    unreported: Collection[int] = (),
) -> Report:
    """Goes to the `match` with that number, if one is given, or is refused.

    With `new_meeting` None, raises `SameMeeting` if it may be of a match that is known already.
    That includes the player's own, if it is later than `seen_up_to`, the last on their screen,
    or among those that their screen showed as `unreported` by them.
    """
    with record(player.event, by=player) as ledger:
        player, opponent = ledger.entries(player, opponent)
        checker = ledger.checker()
        checker.check_players(player, opponent)
        checker.hours.check_handed_in(checker.now)
        if match is not None:
            evidence = ledger.match(match)
            if set(evidence.players) != {player, opponent}:
                problem = _("Match %(number)d is not between you and %(name)s.")
                raise Conflict(problem % {"number": match, "name": opponent.name})
            if new_meeting is None and evidence.match.status == Status.OPEN:
                _ask_if_a_copy(ledger, player, opponent, submission)
            return _report_named(ledger, evidence, player, submission, seen_version)
        if checker.stage.rules.paired:
            return _report_paired(ledger, player, opponent, submission, new_meeting)
        return _report_challenge(
            ledger, player, opponent, submission, new_meeting, seen_up_to, unreported
        )


def report_match(
    *, match: Match, player: Entry, submission: Submission, seen_version: int | None = None
) -> Report:
    """A player's account of this very match: their first, an answer, or their own put right."""
    with record(match.event, by=player) as ledger:
        evidence = ledger.match(match.number)
        if not evidence.may(player):  # Putting a result right has no deadline.
            checker = ledger.checker(evidence.match.stage)
            checker.hours.check_started(checker.now)
            checker.hours.check_handed_in(checker.now)
        return _report_named(ledger, evidence, player, submission, seen_version)


def confirm_report(*, match: Match, player: Entry, seen_version: int | None = None) -> Match:
    """Agree with the account that the match shows, which gives up any other of the player's."""
    with record(match.event, by=player) as ledger:
        evidence = _to_answer(ledger, match, player)
        match, shown = evidence.match, evidence.decision.account
        if Action.CONFIRM in evidence.may(player) and shown:
            if seen_version not in (None, match.version) and not _shows(match, seen_version):
                raise Stale(_("That report has changed. Look at it again before you confirm it."))
            claim = ledger.claim(evidence, player, PHONE, ClaimKind.CONFIRMATION, shown, named=True)
            claim.played_at = match.played_at
            ledger.log(gettext_noop("Confirmed %(result)s"), claim, result=written(claim, evidence))
        else:
            _check_not_own(evidence, player)
    return match


def dispute_report(*, match: Match, player: Entry, seen_version: int | None = None) -> Match:
    """Object without giving an account. `report_match` disputes with one."""
    with record(match.event, by=player) as ledger:
        evidence = _to_answer(ledger, match, player)
        match = evidence.match
        if Action.DISPUTE in evidence.may(player):
            if seen_version not in (None, match.version) and not _shows(match, seen_version):
                raise Stale(_("That report has changed. Look at it again before you dispute it."))
            claim = ledger.claim(evidence, player, PHONE, ClaimKind.OBJECTION, named=True)
            ledger.log(gettext_noop("Disputed the report"), claim)
        else:
            _check_not_own(evidence, player)
            if match.status != Status.DISPUTED:
                raise AlreadyCounts(match)
    return match


def withdraw_report(*, match: Match, player: Entry, seen_version: int | None = None) -> Match:
    """Take back a report or an objection, while the match does not count yet."""
    with record(match.event, by=player) as ledger:
        evidence = ledger.match(match.number)
        _seat_of(evidence, player)
        match, own = evidence.match, evidence.own(player)
        if seen_version is not None and any(claim.version >= seen_version for claim in own):
            raise Stale(_("You have changed that since. Look at it again before you withdraw it."))
        if own and Action.WITHDRAW not in evidence.may(player):
            raise AlreadyCounts(match)
        for claim in own:
            ledger.withdraw(evidence, claim)
        if own and own[0].account:
            result = written(own[0], evidence)
            ledger.log(gettext_noop("Withdrew the report of %(result)s"), match, result=result)
        elif own:
            ledger.log(gettext_noop("Withdrew the dispute"), match)
    return match


def _report_challenge(
    ledger: Ledger,
    player: Entry,
    opponent: Entry,
    submission: Submission,
    new_meeting: bool | None,
    seen_up_to: int | None,
    unreported: Collection[int],
) -> Report:
    checker, pair = ledger.checker(), ledger.pair(player, opponent)
    if checker.stage.rules.needs_fighter and not player.fighter_name:
        raise Conflict(_("Choose your fighter before you report: on your card, or at the desk."))
    checked, played_at = (
        checker.check(submission, player, opponent),
        checker.time_played(submission),
    )
    meant, met = None, len(pair.live)
    if not new_meeting:
        known = pair.known_to(player)
        guess = match_for_report(
            known,
            checked.outcome,
            now=checker.now,
            played_at=played_at,
            seen_up_to=seen_up_to,
            unreported=unreported,
        )
        if new_meeting is None and guess.doubts:
            raise _question(pair, player, opponent, guess.doubts, checked.outcome)
        meant = guess.match
    if meant:
        evidence = pair.numbered(meant.number)
    else:
        evidence = ledger.new_match(player, opponent, pair, set_apart=bool(new_meeting))
    account = checked.seen_from(evidence.players.index(player))
    claim = _add(ledger, evidence, player, account, submission)
    ledger.sort(pair)
    if is_new := len(pair.live) > met:
        checker.check_may_meet(player, opponent, meetings=met)
        checker.games.check_none_binds([player, opponent])
    return _report(pair.numbered(claim.match.number), is_new)


def _report_paired(
    ledger: Ledger, player: Entry, opponent: Entry, submission: Submission, new_meeting: bool | None
) -> Report:
    checker, pair = ledger.checker(), ledger.pair(player, opponent)
    known = pair.known_to(player)
    in_play = [each for each in known if each.status == Status.OPEN or each.status in UNSETTLED]
    if len(known) == 1 == len(in_play) or (new_meeting and in_play):
        meant = next((each for each in in_play if each.status == Status.OPEN), in_play[-1])
    else:
        outcome = checker.outcome_of(submission, player, opponent, pair)
        played_at = checker.time_played(submission)
        guess = match_for_report(known, outcome, now=checker.now, played_at=played_at)
        meant = guess.match or checker.match_in_play(player, opponent, known)
        if new_meeting is None and guess.doubts and meant.status == Status.OPEN:
            raise _question(pair, player, opponent, guess.doubts, outcome)
    return _report_named(ledger, pair.numbered(meant.number), player, submission, None)


def _ask_if_a_copy(ledger: Ledger, player: Entry, opponent: Entry, submission: Submission) -> None:
    """A card may have moved on to the pair's next match while its owner was reporting the last."""
    if ledger.event.stage.rules.meets_again(ledger.event.stage.settings):
        pair = ledger.pair(player, opponent)
        outcome = ledger.checker().outcome_of(submission, player, opponent, pair)
        if doubts := repeated_by(pair.known_to(player), outcome):
            raise _question(pair, player, opponent, doubts, outcome)


def _report_named(
    ledger: Ledger, evidence: Evidence, player: Entry, submission: Submission, seen: int | None
) -> Report:
    match, seat = evidence.match, _seat_of(evidence, player)
    if match.status in (Status.VOID, Status.WAITING, Status.BYE):
        problem = _("Match %(number)d takes no report now (%(status)s). Ask the desk.")
        raise Conflict(problem % {"number": match.number, "status": match.get_status_display()})
    later = match.results.filter(version__gt=seen or 0, result="").exclude(
        source__in=(PHONE, PAPER)
    )
    if seen not in (None, match.version) and later.exists():
        problem = _(
            "Match %d was reopened after you wrote this. If you play it again, report that."
        )
        raise Stale(problem % match.number)
    account = ledger.checker(match.stage).check_for(evidence, submission, seat, by_player=True)
    own = evidence.own(player)
    counted = evidence.decision.account if match.decided and not evidence.ruling else None
    if counted and not counted.agrees_with(account):
        if not _may_contest(evidence, player):
            raise AlreadyCounts(match, has_spoken=bool(own))
    elif any(counted or _repeats(each, account) for each in own):
        return _report(evidence, is_new=False)
    for earlier in own:
        if earlier.route == Result.Source.DICE_TABLE:
            ledger.withdraw(evidence, earlier)
    claim = _add(ledger, evidence, player, account, submission)
    claim.named = True
    return _report(evidence, is_new=match.status == Status.OPEN)


def _may_contest(evidence: Evidence, player: Entry) -> bool:
    """Whether another account from this player would be heard against the one that stands."""
    match = evidence.match
    if not match.decided or not (evidence.own(player) or match.stage.rules.paired):
        return True
    return Action.DISPUTE in evidence.may(player)


def _repeats(own: Claim, account: Account) -> bool:
    """Marks that agree with a game at the dice table must not take the place of its record."""
    if own.route == Result.Source.DICE_TABLE and own.account:
        return own.account.agrees_with(account)
    return own.account == account


def _add(
    ledger: Ledger, evidence: Evidence, player: Entry, account: Account, submission: Submission
) -> Claim:
    checker = ledger.checker(evidence.match.stage)
    others = [c.account for c in evidence.standing if c.entry_id != player.pk and c.account]
    if not (others or evidence.ruling):  # An answer need not repeat the scores or the record.
        checker.require_depth(account)
    played_at = checker.time_played(submission)
    claim = ledger.claim(evidence, player, PHONE, account=account, played_at=played_at)
    if evidence.ruling or not others:
        message = gettext_noop("Reported %(result)s")
    elif account.agrees_with(others[0]):
        message = gettext_noop("Confirmed %(result)s")
    else:
        message = gettext_noop("Disputed the report, and claimed %(result)s")
    ledger.log(message, claim, result=written(claim, evidence))
    return claim


def _report(evidence: Evidence, is_new: bool) -> Report:
    return Report(evidence.match, is_new, tuple(filter(None, evidence.players)))


def _question(
    pair: PairEvidence, player: Entry, opponent: Entry, doubts: Sequence[Known], outcome: Outcome
) -> SameMeeting:
    name, first = opponent.event.label(opponent), doubts[0]
    choices = [
        choice_for_player(
            known, name, outcome, may_contest=_may_contest(pair.numbered(known.number), player)
        )
        for known in doubts
    ]
    return SameMeeting(
        opponent, str(first.result), on_own_card=bool(first.written), choices=choices
    )


def _to_answer(ledger: Ledger, match: Match, player: Entry) -> Evidence:
    """An answer moves no paper line, so the pair's other matches need not be read."""
    [evidence] = ledger.matches([find_match(ledger.event, match.number)])
    _seat_of(evidence, player)
    if evidence.match.status not in UNSETTLED and not evidence.match.decided:
        raise Conflict(_("Match %d has no report to answer.") % match.number)
    return evidence


def _seat_of(evidence: Evidence, player: Entry) -> int:
    if (seat := evidence.seat_of(player)) is None:
        raise NotAllowed(_("Match %d is not one of yours.") % evidence.match.number)
    return seat


def _check_not_own(evidence: Evidence, player: Entry) -> None:
    if evidence.match.reported_by_id == player.pk:
        raise NotAllowed(_("You made this report, so only your opponent can answer it."))


def _shows(match: Match, version: int | None) -> bool:
    """Whether the match has the same account now as it had then, whoever else has spoken."""
    then = match.results.filter(version=version or 0).defer("record").first()
    return then is not None and then.read_account() == match.read_account()
