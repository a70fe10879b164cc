"""Results from a phone or the desk, for two players whose paper cards came in first.

They end up where they would have been had they come before the paper. Callers hold the lock.
"""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict
from tournaments.checks.reconciliation import Meeting, Recorded, reconcile
from tournaments.formats.history import Status
from tournaments.formats.outcome import Outcome
from tournaments.models import CardLine, Entry, Match, Result
from tournaments.selectors.pair_papers import PairPapers, papers_between
from tournaments.services.checking import Checker
from tournaments.services.journal import Actor
from tournaments.services.reconciler import Arrival, Reconciler, count_live
from tournaments.services.versions import NewMatch, next_match_number


class SameMeeting(Conflict):
    """Asks whether a report is of a match that is known already, or of a new one."""

    def __init__(self, opponent: Entry, theirs: str, *, on_own_card: bool = False) -> None:
        question = (
            _("Your paper card already has %(result)s against %(name)s.")
            if on_own_card
            else _("%(name)s has reported a match that would be %(result)s on your card.")
        )
        super().__init__(question % {"name": opponent.name, "result": theirs})
        self.on_own_card = on_own_card


class PairOnPaper:
    def __init__(self, checker: Checker, new: NewMatch) -> None:
        self.checker, self.new = checker, new
        [self.papers] = papers_between(checker.stage, new.player, new.opponent).values()
        self.side = self.papers.pair.index(new.player.pk)
        self.arrival = Arrival(self.side, new.checked.seen_from(self.side), new.played_at)
        self.outcome = self.arrival.checked.outcome
        self.recorded = recorded_in(self.papers)
        self.next_number: int | None = None
        self.known = sum(filed.match.status != Status.VOID for filed in self.papers.matches)

    def enter(self, *, source: Result.Source, by: Actor) -> Match:
        """From the desk, so it stands whatever the cards say."""
        ruling = Recorded(None, (self.outcome, self.outcome), ruled=True)
        return self._save(ruling, self._meetings_with(ruling), source, by)[0]

    def report(self, *, new_meeting: bool | None) -> tuple[Match, bool]:
        """From a phone. Returns the match, and whether that is a new one."""
        report = self._signed(Recorded(None, (None, None)))
        if new_meeting:
            self._set_lines_apart()
        elif match := self._already_ruled_on():
            return match, False
        elif mirrored := next(filter(self._is_mirrored, self.recorded), None):
            report = self._answering(mirrored)
        else:
            report = self._placed(report, ask=new_meeting is None)
        return self._save(report, self._meetings_with(report), Result.Source.PHONE, self.new.player)

    def _placed(self, report: Recorded, *, ask: bool) -> Recorded:
        """As it stands, or as the answer to a report of the opponent's that it contradicts."""
        other, meetings = 1 - self.side, self._meetings_with(report)
        mine = next(meeting for meeting in meetings if meeting.recorded is report)
        waiting = [m for m in meetings if m.speakers == [other] and m.recorded in self.recorded]
        trusting = self.checker.stage.event.confirmation == "trust"
        rival = waiting[0] if waiting and not mine.words(other) and not trusting else None
        if ask and (rival or not mine.agreed):
            raise self._question((rival or mine).words(other)[0])
        if ask and self.side in mine.lines:
            raise self._question(mine.lines[self.side].outcome, on_own_card=True)
        return self._answering(rival.recorded) if rival and rival.recorded else report

    def _question(self, known: Outcome, *, on_own_card: bool = False) -> SameMeeting:
        result = str(known.seen_from(self.side))
        return SameMeeting(self.new.opponent, result, on_own_card=on_own_card)

    def _is_mirrored(self, match: Recorded) -> bool:
        theirs = match.said[1 - self.side]
        objected = any(f.objected_to for f in self.papers.matches if f.match.number == match.number)
        return bool(
            theirs
            and not match.said[self.side]
            and not objected
            and theirs.agrees_with(self.outcome)
        )

    def _signed(self, match: Recorded) -> Recorded:
        first, second = match.said
        return replace(match, said=(first, self.outcome) if self.side else (self.outcome, second))

    def _answering(self, match: Recorded) -> Recorded:
        self.recorded.remove(match)
        return self._signed(match)

    def _already_ruled_on(self) -> Match | None:
        """A report that repeats a line which the desk has ruled on joins that match."""
        for line, row in self.papers.lines.items():
            filed = self.papers.filed_under(row)
            repeats = line.side == self.side and line.outcome.agrees_with(self.outcome)
            if repeats and filed and filed.ruled and filed.match.decided:
                seat = filed.seats[self.side]
                if not seat.claim:
                    seat.claim = str(self.new.checked.outcome)
                    seat.save(update_fields=["claim"])
                    return filed.match
        return None

    def _set_lines_apart(self) -> None:
        """A new meeting is none of those on paper, unless it is the player's side of a dispute."""
        number, lines = next_match_number(self.new.player.event), {}
        for line, row in self.papers.lines.items():
            filed = self.papers.filed_under(row)
            contested = line.side == self.side and filed and filed.match.status == Status.DISPUTED
            if not contested and row.older_than is None:
                row.older_than = number
                CardLine.objects.filter(pk=row.pk).update(older_than=number)
            lines[replace(line, older_than=row.older_than)] = row
        self.papers.lines, self.next_number = lines, number

    def _meetings_with(self, arriving: Recorded) -> list[Meeting]:
        # A new meeting is judged under the number that it is about to get.
        judged = replace(arriving, number=self.next_number) if self.next_number else arriving
        meetings = reconcile([*self.recorded, judged], list(self.papers.lines))
        for meeting in meetings:
            if meeting.recorded is judged:
                meeting.recorded = arriving
        return meetings

    def _save(
        self, arriving: Recorded, meetings: Sequence[Meeting], source: Result.Source, by: Actor
    ) -> tuple[Match, bool]:
        grew = count_live(meetings) > self.known
        if grew:
            self.checker.check_may_meet(self.new.player, self.new.opponent, meetings=self.known)
        # The rule may have split a dispute, and so made its own copy of what arrived.
        mine = next((m for m in meetings if m.recorded is arriving), None) or next(
            m
            for m in reversed(meetings)
            if m.recorded and m.recorded.said[self.side] is self.outcome
        )
        assert mine.recorded is not None
        reconciler = Reconciler(self.checker.stage, source=source, by=by)
        matches = reconciler.file_pair(self.papers, meetings, {mine.recorded: self.arrival})
        reconciler.save()
        return matches[mine], grew


def recorded_in(papers: PairPapers) -> list[Recorded]:
    return [recorded for filed in papers.matches if (recorded := filed.recorded())]
