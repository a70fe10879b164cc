"""Paper scorecards: taking their lines, and striking one out."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, NotFound
from tournaments.checks.submission import Checked, Submission
from tournaments.checks.which_match import match_for_line
from tournaments.files.rows import read_number
from tournaments.formats.history import Status
from tournaments.models import CardLine, Claim, Entry, Event, Scorecard
from tournaments.models.matches import account_fields
from tournaments.results.evidence import Evidence, PairEvidence
from tournaments.results.services.record import PAPER, Ledger, record
from tournaments.shared.journal import Actor, Stale

MOST_MEETINGS = 99  # Where the format, and no setting, says how often two players meet.


def add_card_line(
    *, player: Entry, opponent: Entry, submission: Submission, meeting: str = "", by: Actor = None
) -> CardLine:
    """A line with a meeting number that this card has for this opponent replaces the old one."""
    with record(player.event, by=by) as ledger:
        player, opponent = ledger.entries(player, opponent)
        intake = CardIntake(ledger)
        claim = intake.take(player, opponent, submission, meeting)
        intake.check_meetings(player, opponent)
        assert claim.line is not None
        message = gettext_noop("Entered %(result)s from a paper card")
        ledger.log(message, claim, player, result=claim.line.result)
    return claim.line


def remove_card_line(
    *, event: Event, key: int, seen_result: str | None = None, by: Actor = None
) -> None:
    """The matches become what they would have been without it. A ruling stays."""
    with record(event, by=by) as ledger:
        line = CardLine.objects.filter(card__stage=ledger.event.stage, pk=key).first()
        if line is None:
            raise NotFound(_("That line has been removed already."))
        if seen_result not in (None, line.result):
            raise Stale(_("Somebody has changed that line to %s, so it stays.") % line.result)
        for claim, evidence in ledger.pair(line.card.entry, line.opponent).lines:
            if claim.line == line:
                ledger.withdraw(evidence, claim)
        message = gettext_noop("Removed %(result)s from a paper card")
        ledger.log(message, line.match, line.card.entry, result=line.result)
        line.delete()


class CardIntake:
    """Turns lines into claims."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.checker = ledger, ledger.checker()
        self._cards: dict[int, Scorecard] = {}
        self.taken: list[CardLine] = []
        self.replaced: dict[int, Claim] = {}  # What each saved line said before, by its key.

    def take(
        self,
        player: Entry,
        opponent: Entry,
        submission: Submission,
        meeting: str,
        replacing: str = "",
    ) -> Claim:
        """`replacing` is the result of a line of theirs that this one puts right."""
        checker, paired = self.checker, self.checker.stage.rules.paired
        checker.check_players(player, opponent)
        most = MOST_MEETINGS if paired else checker.settings["max_meetings"]
        number = read_number(meeting, "meeting", most)
        pair = self.ledger.pair_in_play(player, opponent)
        own = [(claim, filed) for claim, filed in pair.lines if claim.entry_id == player.pk]
        wrong = [each for each in own if each[0].pk and _says(each[0]) == replacing][-1:]
        if paired:
            evidence = (
                wrong[0][1]
                if wrong
                else self._paired_match(pair, player, opponent, submission, number)
            )
            old = next((claim for claim, filed in own if filed is evidence), None)
            seat = evidence.players.index(player)
            checked = checker.check_for(evidence, submission, seat).seen_from(seat)
        else:
            checker.check_in_stage(player, opponent)
            checked = checker.check(submission, player, opponent)
            same = (
                (c, filed) for c, filed in own if number and c.line and c.line.meeting == number
            )
            known = next(same, None) or next(iter(wrong), None)
            old, evidence = known or (None, self._new_match(pair, player, opponent))
        assert isinstance(checked, Checked)
        checker.require_depth(checked)
        line = CardLine(card=self._card_of(player), opponent_id=opponent.pk, meeting=number)
        line.played_at = checker.time_played(submission)
        line.result, line.scores, line.depth, _details = account_fields(checked).values()
        if old and old.line:
            _take_the_place_of(old, line)
            if old.pk:
                self.replaced.setdefault(old.line.pk, old)
            evidence.claims = [claim for claim in evidence.claims if claim.pk or claim is not old]
        account = checked.seen_from(evidence.players.index(player))
        claim = self.ledger.claim(
            evidence, player, PAPER, account=account, played_at=line.played_at, line=line
        )
        claim.version = old.version if old else claim.version  # A ruling that held it still does.
        self.taken.append(line)
        return claim

    def check_meetings(self, player: Entry, opponent: Entry) -> None:
        pair = self.ledger.pair(player, opponent)
        self.ledger.sort(pair)
        met = sum(each.match.status != Status.VOID for each in pair.matches if each.match.pk)
        if len(pair.live) > met:
            self.checker.check_meetings(player, opponent, meetings=len(pair.live) - 1)
            # A card is typed late, so its line is of an earlier match, if there is room for one.
            if len(pair.live) == self.checker.settings["max_meetings"]:
                self.checker.games.check_none_binds([player, opponent])

    def _new_match(self, pair: PairEvidence, player: Entry, opponent: Entry) -> Evidence:
        """Until sorting finds the line a better one."""
        own = [filed for claim, filed in pair.lines if claim.entry_id == player.pk]
        written = sum(filed.match.status != Status.VOID for filed in own)
        self.checker.check_meetings(player, opponent, meetings=written)
        return self.ledger.new_match(player, opponent, pair)

    def _paired_match(
        self,
        pair: PairEvidence,
        player: Entry,
        opponent: Entry,
        submission: Submission,
        number: int | None,
    ) -> Evidence:
        if not pair.live:
            self.checker.match_in_play(player, opponent, [])  # Which says why they have none.
        if number is None:
            known = [each.known_to(player) for each in pair.live]
            outcome = self.checker.outcome_of(submission, player, opponent, pair)
            return pair.numbered(match_for_line(known, outcome).number)
        if number > len(pair.live):
            problem = _("%(one)s and %(other)s have not been paired for a meeting %(number)d.")
            raise Conflict(problem % {"one": player.name, "other": opponent.name, "number": number})
        return pair.live[number - 1]

    def _card_of(self, player: Entry) -> Scorecard:
        if player.pk not in self._cards:
            self._cards[player.pk] = self.checker.stage.scorecards.get_or_create(entry=player)[0]
        return self._cards[player.pk]


def _take_the_place_of(old: Claim, new: CardLine) -> None:
    line = old.line
    assert line is not None
    if not old.pk and not line.outcome.agrees_with(new.outcome):
        problem = _("This card has meeting %(meeting)d twice, as %(old)s and as %(new)s.")
        raise Conflict(problem % {"meeting": line.meeting, "old": line.result, "new": new.result})
    new.pk, new.older_than = line.pk, line.older_than


def _says(claim: Claim) -> str | None:
    return claim.line.result if claim.line else None
