"""Checks a submitted result against the event: its players, fighters, hours and settings."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from brawlboard.core.errors import Conflict, Refused
from tournaments.checks.agreement import Account
from tournaments.checks.multiplayer import (
    CheckedTable,
    check_table,
    check_table_points,
    require_table_depth,
)
from tournaments.checks.scores import Contender
from tournaments.checks.submission import Checked, Submission, check_submission, require_depth
from tournaments.checks.which_match import Known
from tournaments.formats.history import UNSETTLED, Status
from tournaments.formats.outcome import Outcome, read_outcome
from tournaments.models import Entry, FighterCopy, Match, Stage
from tournaments.results.evidence import Evidence, PairEvidence
from tournaments.results.picks import (
    contender,
    require_both_picks,
    require_picks_for_scores,
    take_picks,
    without_picks,
)
from tournaments.shared.consequences import note
from tournaments.shared.queries.dice_table import GamesUnderWay
from tournaments.shared.queries.events import hours_of
from tournaments.shared.queries.matches import facing_seats
from tournaments.shared.queries.multiplayer import TableMatch
from tournaments.shared.queries.players import Admission


class NotPaired(Conflict):
    """These two have no match in this stage."""


class Checker:
    """Made once under the event's lock, for one result or for a whole file of them."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.settings = stage.settings
        self.hours = hours_of(stage)
        self.admission = Admission(stage.event)
        self.games = GamesUnderWay(stage)
        self.now = timezone.now()
        self._to_come = ""
        self._participants = set() if stage.number == 1 else self._made_the_cut()

    def check_players(self, player: Entry, opponent: Entry) -> None:
        if self.stage.rules.multiplayer:
            raise Conflict(
                _("This event is played at tables. Report the whole table, not one opponent.")
            )
        if player == opponent:
            problem = _("%s is named twice: a match needs two different players.")
            raise Refused(problem % player.name)

    def check_may_meet(self, player: Entry, opponent: Entry, *, meetings: int) -> None:
        """For a new match in a free-for-all, between two who have had `meetings` already."""
        for entry in (player, opponent):
            if not entry.active:
                raise Conflict(_("%s has dropped out. The desk can reinstate them.") % entry.name)
        self.check_in_stage(player, opponent)
        self.check_meetings(player, opponent, meetings=meetings)

    def check_in_stage(self, *entries: Entry) -> None:
        for entry in entries:
            if self._participants and entry.pk not in self._participants:
                raise Conflict(_("%s is not in this stage of the event.") % entry.name)

    def check_meetings(self, player: Entry, opponent: Entry, *, meetings: int) -> None:
        most = self.settings["max_meetings"]
        if meetings >= most:
            problem = ngettext(
                "%(one)s and %(other)s have already met, and the limit is %(most)d meeting.",
                "%(one)s and %(other)s have already met %(most)d times, the limit of meetings.",
                most,
            )
            raise Conflict(problem % {"one": player.name, "other": opponent.name, "most": most})

    def time_played(self, submission: Submission) -> datetime:
        """The time given, or else now, which for a result handed in late is the close of play."""
        if submission.time.strip():
            moment = self.hours.read_time(submission.time, self.now)
            self._note_if_to_come(moment)
            return moment
        self.hours.check_started(self.now)
        return min(self.now, self.hours.ends_at or self.now)

    def _note_if_to_come(self, moment: datetime) -> None:
        """The desk's form refuses such a time. Scripts have always been able to send one."""
        self._to_come = self._to_come or self.hours.why_not_past(moment, self.now)
        if self._to_come:  # The first stands for a whole file of them.
            note(self._to_come, _("Times in the future are kept as they were given."))

    def check(
        self,
        submission: Submission,
        mine: FighterCopy,
        theirs: FighterCopy,
        *,
        match: Match | None = None,
    ) -> Checked:
        self._check_fighter(mine, submission.player_fighter)
        self._check_fighter(theirs, submission.opponent_fighter)
        return self.check_result(submission, mine, theirs, match=match)

    def check_result(
        self,
        submission: Submission,
        mine: FighterCopy,
        theirs: FighterCopy,
        *,
        match: Match | None = None,
    ) -> Checked:
        """Leaves out admission, so that a fighter's later ban cannot block a correction."""
        checked = check_submission(
            submission,
            self._dice_of(mine),
            self._dice_of(theirs),
            wins_needed=self.stage.length_of(match) if match else self.settings["wins_needed"],
            paired=self.stage.rules.paired,
        )
        if checked.outcome.is_draw and self.stage.rules.advances_winners:
            problem = _("%s is a draw, and a bracket needs a winner. Play one more round.")
            raise Refused(problem % checked.outcome)
        return replace(checked, may_have_record=not (mine.by_name_only or theirs.by_name_only))

    def check_for(
        self,
        evidence: Evidence,
        submission: Submission,
        seat: int = 0,
        *,
        by_player: bool = False,
        admit: bool = True,
    ) -> Account:
        """For this match, from the side of `seat`. What comes back is as the first seat saw it."""
        match = evidence.match
        if self.stage.rules.multiplayer:
            return self._check_table(TableMatch(match), submission)
        if not match.pk:
            mine, theirs = filter(None, evidence.players)
            return self.check(submission, mine, theirs)
        own, other = match.seats.all()[seat], match.seats.all()[1 - seat]
        if by_player:
            require_picks_for_scores(match, submission)
        elif not (match.decided and admit):
            take_picks(match, own, other, submission)
        check = self.check if admit else self.check_result
        checked = check(
            without_picks(self.stage, submission), own.fighter, other.fighter, match=match
        )
        if by_player and not match.decided:  # After the check, whose refusal may name a fighter.
            take_picks(match, own, None, submission)
        if self.settings.get("require_picks") and not checked.outcome.is_forfeit:
            require_both_picks(match, by_desk=not by_player)
        return checked.seen_from(seat)

    def outcome_of(
        self, submission: Submission, player: Entry, opponent: Entry, pair: PairEvidence
    ) -> Outcome:
        """Enough to tell which match it is about, before it is checked for that one."""
        if submission.record is None:
            return read_outcome(submission.result)
        if not pair.live:
            return self.check(submission, player, opponent).outcome
        match = next((each for each in pair.live if not each.match.decided), pair.live[-1]).match
        mine, theirs = facing_seats(match, player)
        return self.check_result(submission, mine.fighter, theirs.fighter, match=match).outcome

    def require_depth(self, account: Account) -> None:
        required = self.stage.event.required_check
        if isinstance(account, Checked):
            require_depth(account, required)
        else:
            require_table_depth(account, required)

    def match_in_play(self, player: Entry, opponent: Entry, known: Sequence[Known]) -> Known:
        """Of the matches that these two were paired for, the one that has no settled result."""
        for match in known:
            if match.status == Status.OPEN or match.status in UNSETTLED:
                return match
        names: dict[str, object] = {"one": player.name, "other": opponent.name}
        if live := [match for match in known if match.status != Status.VOID]:
            problem = _(
                "%(one)s and %(other)s have no open match: match %(number)d has its result. "
                "The desk can correct that."
            )
            raise Conflict(problem % (names | {"number": live[-1].number}))
        voided = self.stage.matches.filter(status=Status.VOID, table__isnull=False)
        if void := voided.filter(seats__entry=player).filter(seats__entry=opponent).last():
            problem = _(
                "%(one)s and %(other)s have no open match: match %(number)d is void. "
                "The desk can correct that."
            )
            raise Conflict(problem % (names | {"number": void.number}))
        raise NotPaired(_("%(one)s and %(other)s are not paired. Check the pairings.") % names)

    def _check_table(self, table: TableMatch, submission: Submission) -> CheckedTable:
        checked = check_table(submission, table.terms, table.company)
        if checked.record and table.terms.is_wargame:
            for pick in checked.record["draft"]:
                if pick.get("vetoed_by") is None:
                    self.admission.admit_drafted(pick)
        if not table.terms.is_wargame and any(each.by_name_only for each in table.fighters):
            checked = replace(checked, may_have_record=False)
        return check_table_points(checked, table.terms, table.company)

    def _dice_of(self, fighter: FighterCopy) -> Contender | None:
        unpicked = self.stage.rules.picks_fighters and isinstance(fighter, Entry)
        return None if unpicked else contender(fighter)

    def _check_fighter(self, fighter: FighterCopy, named: str) -> None:
        if fighter.fighter_name:
            self.admission.admit(fighter.fighter_name)
        if not named.strip():
            return
        chosen = self.admission.admit(named)
        if fighter.fighter_name not in ("", chosen.name):
            problem = _("The result names %(named)s, but that player's fighter is %(own)s.")
            raise Conflict(problem % {"named": chosen.name, "own": fighter.fighter_name})

    def _made_the_cut(self) -> set[int]:
        return set(self.stage.participants.values_list("entry_id", flat=True))
