"""Paper scorecards: taking their lines from the desk or a file, and striking one out."""

from collections.abc import Sequence
from itertools import count

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, NotFound
from tournaments.checks.reconciliation import Line, Meeting, reconcile
from tournaments.checks.scores import write_scores
from tournaments.checks.submission import Checked, Submission, require_depth
from tournaments.files.rows import Row, RowProblems, read_number
from tournaments.formats.history import Status
from tournaments.models import CardLine, Entry, Event, Result, Scorecard
from tournaments.results.pair_papers import (
    Pair,
    PairPapers,
    pair_of,
    papers_between,
    papers_of_stage,
)
from tournaments.results.services.beside_paper import recorded_in
from tournaments.results.services.checking import Checker
from tournaments.results.services.paired_cards import add_paired_line, remove_paired_line
from tournaments.results.services.reconciler import Reconciler, count_live
from tournaments.results.services.result_files import RepeatedFile, digest_of, submission_from
from tournaments.shared.journal import Actor, Stale, changing, write_log
from tournaments.shared.queries.players import Roster


def add_card_line(
    *, player: Entry, opponent: Entry, submission: Submission, meeting: str = "", by: Actor = None
) -> CardLine:
    """A line with a meeting number that this card has for this opponent replaces the old one."""
    with changing(player.event) as event:
        player, opponent = (event.entries.get(pk=entry.pk) for entry in (player, opponent))
        checker = Checker(event.stage)
        checker.check_players(player, opponent)
        if event.stage.rules.paired:
            line = add_paired_line(checker, player, opponent, submission, meeting, by=by)
        else:
            intake = CardIntake(checker, papers_between(event.stage, player, opponent), by)
            line = intake.take(player, opponent, submission, meeting)
            intake.reconcile(player, opponent)
            intake.reconciler.save()
        message = gettext_noop("Entered %(result)s from a paper card")
        write_log(event, message, by=by, entry=player, match=line.match, result=line.result)
    return line


def remove_card_line(
    *, event: Event, key: int, seen_result: str | None = None, by: Actor = None
) -> None:
    """The matches become what they would have been without it. A ruling stays."""
    with changing(event) as event:
        line = CardLine.objects.filter(card__stage=event.stage, pk=key).first()
        if line is None:
            raise NotFound(_("That line has been removed already."))
        if seen_result not in (None, line.result):
            raise Stale(_("Somebody has changed that line to %s, so it stays.") % line.result)
        player, opponent = line.card.entry, line.opponent
        message = gettext_noop("Removed %(result)s from a paper card")
        write_log(event, message, by=by, entry=player, match=line.match, result=line.result)
        if event.stage.rules.paired:
            remove_paired_line(event.stage, line, by=by)
            return
        line.delete()
        papers = papers_between(event.stage, player, opponent)
        intake = CardIntake(Checker(event.stage), papers, by)
        intake.reconcile(player, opponent, capped=False)
        intake.reconciler.save()


def import_cards(
    *, event: Event, rows: Sequence[Row], again: bool = False, by: Actor = None
) -> int:
    with changing(event) as event:
        digest = digest_of("cards", rows)
        earlier = None if again else event.imported_files.filter(digest=digest).first()
        paired = event.stage.rules.paired
        settled_open_matches = paired and _take_paired_rows(event, rows, by)
        if earlier and not settled_open_matches:
            raise RepeatedFile(earlier)
        if not paired:
            _take_rows(event, rows, by)
        if rows:
            event.imported_files.create(digest=digest)
            write_log(event, gettext_noop("Imported card lines: %(count)d"), by=by, count=len(rows))
    return len(rows)


class CardIntake:
    """Takes a free-for-all's lines in memory. Its `reconciler` then saves them."""

    def __init__(self, checker: Checker, papers: dict[Pair, PairPapers], by: Actor) -> None:
        self.checker, self.papers = checker, papers
        self.reconciler = Reconciler(checker.stage, source=Result.Source.PAPER, by=by)
        self._cards: dict[int, Scorecard] = {}
        self._typed = count(1)

    def take(
        self, player: Entry, opponent: Entry, submission: Submission, meeting: str
    ) -> CardLine:
        checker = self.checker
        checker.check_players(player, opponent)
        checker.check_in_stage(player, opponent)
        checked = checker.check(submission, player, opponent)
        require_depth(checked, checker.stage.event.required_check)
        row = CardLine(
            card=self._card_of(player),
            opponent_id=opponent.pk,
            meeting=read_number(meeting, "meeting", checker.settings["max_meetings"]),
            result=str(checked.outcome),
            scores=write_scores(checked.scores),
            depth=checked.depth,
            played_at=checker.time_played(submission),
        )
        row.typed = next(self._typed)
        papers = self._papers_of(player, opponent)
        earlier = _same_meeting(papers, row)
        if earlier:
            _take_the_place_of(papers.lines.pop(earlier), row, checked)
        else:
            written = sum(line.opponent_id == opponent.pk for line in papers.lines.values())
            checker.check_meetings(player, opponent, meetings=written - _voids(papers))
        papers.add_line(row, kept_in=earlier.kept_in if earlier else None)
        return row

    def reconcile(self, player: Entry, opponent: Entry, *, capped: bool = True) -> list[Meeting]:
        papers = self._papers_of(player, opponent)
        meetings = reconcile(recorded_in(papers), list(papers.lines))
        if capped and count_live(meetings) > len(papers.matches) - _voids(papers):
            self.checker.check_meetings(player, opponent, meetings=count_live(meetings) - 1)
        self.reconciler.file_pair(papers, meetings)
        return meetings

    def _papers_of(self, player: Entry, opponent: Entry) -> PairPapers:
        pair = pair_of(player.pk, opponent.pk)
        return self.papers.setdefault(pair, PairPapers(pair))

    def _card_of(self, player: Entry) -> Scorecard:
        if player.pk not in self._cards:
            self._cards[player.pk] = self.checker.stage.scorecards.get_or_create(entry=player)[0]
        return self._cards[player.pk]


def _same_meeting(papers: PairPapers, new: CardLine) -> Line | None:
    for line, row in papers.lines.items():
        if new.meeting and (row.opponent_id, row.meeting) == (new.opponent_id, new.meeting):
            return line
    return None


def _take_the_place_of(old: CardLine, new: CardLine, checked: Checked) -> None:
    if old.typed and not old.outcome.agrees_with(checked.outcome):
        problem = _("This card has meeting %(meeting)d twice, as %(old)s and as %(new)s.")
        raise Conflict(problem % {"meeting": old.meeting, "old": old.result, "new": new.result})
    new.pk, new.match_id, new.older_than = old.pk, old.match_id, old.older_than


def _voids(papers: PairPapers) -> int:
    return sum(filed.match.status == Status.VOID for filed in papers.matches)


def _take_rows(event: Event, rows: Sequence[Row], by: Actor) -> None:
    roster, problems = Roster(event), RowProblems()
    intake = CardIntake(Checker(event.stage), papers_of_stage(event.stage), by)
    written: dict[Pair, list[tuple[Row, Entry, Entry]]] = {}
    for row in rows:
        with problems.noting(row):
            player, opponent = roster.find(row["player"]), roster.find(row["opponent"])
            intake.take(player, opponent, submission_from(row), row["meeting"])
            written.setdefault(pair_of(player.pk, opponent.pk), []).append((row, player, opponent))
    problems.raise_if_any()
    for *_earlier, (row, player, opponent) in written.values():
        with problems.noting(row):
            intake.reconcile(player, opponent)
    problems.raise_if_any()
    intake.reconciler.save()


def _take_paired_rows(event: Event, rows: Sequence[Row], by: Actor) -> bool:
    """From the top, since a row may open the next one's match. Returns whether any was open."""
    checker, roster, problems = Checker(event.stage), Roster(event), RowProblems()
    results = event.stage.matches.exclude(result="")
    before = results.count()
    for row in rows:
        with problems.noting(row):
            player, opponent = roster.find(row["player"]), roster.find(row["opponent"])
            checker.check_players(player, opponent)
            add_paired_line(checker, player, opponent, submission_from(row), row["meeting"], by=by)
        problems.raise_if_any()
    return results.count() > before
