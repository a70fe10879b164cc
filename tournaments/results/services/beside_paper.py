"""Results from a phone or the desk, for two players whose paper cards came in first.

They end up where they would have been had they come before the paper. Callers hold the lock.
"""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict
from tournaments.checks.reconciliation import Meeting, Recorded, reconcile
from tournaments.formats.history import Status
from tournaments.models import Entry, Match, Result
from tournaments.results.pair_papers import PairPapers, papers_between
from tournaments.results.services.checking import Checker
from tournaments.results.services.reconciler import Arrival, Reconciler, count_live
from tournaments.results.services.versions import NewMatch, next_match_number
from tournaments.shared.journal import Actor


class SameMeeting(Conflict):
    """Asks whether a report is of a match that is known already, or of a new one."""

    def __init__(self, opponent: Entry, theirs: str, *, on_own_card: bool = False) -> None:
        question = (
            _("Your paper card already has %(result)s against %(name)s.")
            if on_own_card
            else _("%(name)s has reported a match that would be %(result)s on your card.")
        )
        super().__init__(question % {"name": opponent.event.label(opponent), "result": theirs})
        self.on_own_card = on_own_card


class PairOnPaper:
    def __init__(self, checker: Checker, new: NewMatch) -> None:
        self.checker, self.new = checker, new
        [self.papers] = papers_between(checker.stage, new.player, new.opponent).values()
        self.side = self.papers.pair.index(new.player.pk)
        self.arrival = Arrival(self.side, new.checked.seen_from(self.side), new.played_at)
        # A copy of its own, by which it is found again among the meetings.
        self.outcome = replace(self.arrival.checked.outcome)
        self.recorded = recorded_in(self.papers)

    def enter(self, *, source: Result.Source, by: Actor) -> Match:
        """From the desk, so it stands whatever the cards say."""
        self.recorded.append(Recorded(None, (self.outcome, self.outcome), ruled=True))
        return self._save(*self._reconcile(), source, by)[0]

    def report(self, *, new_meeting: bool | None) -> tuple[Match, bool]:
        """From a phone. Returns the match, and whether that is a new one."""
        report, mirrored = Recorded(None, (None, None)), None
        if new_meeting:
            report = replace(report, number=self._set_lines_apart(), set_apart=True)
        elif match := self._already_ruled_on():
            return match, False
        elif mirrored := next(filter(self._is_mirrored, self.recorded), None):
            report = mirrored
            self.recorded.remove(mirrored)
        first, second = report.said
        said = (first, self.outcome) if self.side else (self.outcome, second)
        self.recorded.append(replace(report, said=said))
        meetings, mine = self._reconcile()
        if new_meeting is None and not mirrored:
            self._ask_if_unsure(mine)
        return self._save(meetings, mine, Result.Source.PHONE, self.new.player)

    def _ask_if_unsure(self, mine: Meeting) -> None:
        """It contradicts the opponent, or repeats a card that may be older than this match."""
        if not mine.agreed or self.side in mine.lines:
            known = mine.words(self.side if mine.agreed else 1 - self.side)[-1]
            result = str(known.seen_from(self.side))
            raise SameMeeting(self.new.opponent, result, on_own_card=mine.agreed)

    def _is_mirrored(self, match: Recorded) -> bool:
        theirs, answered = match.said[1 - self.side], match.said[self.side] or match.objected_to
        return bool(theirs and not answered and theirs.agrees_with(self.outcome))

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

    def _set_lines_apart(self) -> int:
        """A new meeting is none of those on paper, unless it is the player's side of a dispute.

        Returns the number that it is about to get.
        """
        number, lines = next_match_number(self.new.player.event), {}
        for line, row in self.papers.lines.items():
            filed = self.papers.filed_under(row)
            contested = line.side == self.side and filed and filed.match.status == Status.DISPUTED
            if not contested and row.older_than is None:
                row.older_than = number
                row.save(update_fields=["older_than"])
            lines[replace(line, older_than=row.older_than)] = row
        self.papers.lines = lines
        return number

    def _reconcile(self) -> tuple[list[Meeting], Meeting]:
        """All the pair's meetings, and the one that the new result is in."""
        meetings = reconcile(self.recorded, list(self.papers.lines))
        [mine] = [m for m in meetings if m.recorded and m.recorded.said[self.side] is self.outcome]
        return meetings, mine

    def _save(
        self, meetings: Sequence[Meeting], mine: Meeting, source: Result.Source, by: Actor
    ) -> tuple[Match, bool]:
        known = sum(filed.match.status != Status.VOID for filed in self.papers.matches)
        grew = count_live(meetings) > known
        if grew:
            self.checker.check_may_meet(self.new.player, self.new.opponent, meetings=known)
        reconciler = Reconciler(self.checker.stage, source=source, by=by)
        matches = reconciler.file_pair(self.papers, meetings, {mine: self.arrival})
        reconciler.save()
        return matches[mine], grew


def recorded_in(papers: PairPapers) -> list[Recorded]:
    return [recorded for filed in papers.matches if (recorded := filed.recorded())]
