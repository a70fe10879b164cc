"""Importing a file of results, whole or not at all."""

import hashlib
import sys
from collections.abc import Sequence
from contextlib import suppress

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from tournaments.checks.submission import Submission
from tournaments.files.reading import RESULTS, TABLE_RESULTS, Layout
from tournaments.files.rows import Row, RowProblems, read_number
from tournaments.formats.history import UNSETTLED, Status
from tournaments.formats.outcome import read_outcome
from tournaments.models import Entry, Event, ImportedFile, Result, Seat
from tournaments.names import player_key
from tournaments.results.pair_papers import pairs_on_paper
from tournaments.results.services.beside_paper import PairOnPaper
from tournaments.results.services.checking import Checker
from tournaments.results.services.entering import check_new_match, settle_open_match
from tournaments.results.services.follow_on import advances_winners, keep_up_with_result
from tournaments.results.services.multiplayer import import_tables
from tournaments.results.services.versions import add_matches
from tournaments.shared.journal import Actor, changing, write_log
from tournaments.shared.queries.matches import count_meetings
from tournaments.shared.queries.players import Roster
from tournaments.times import show_time

FILE = Result.Source.FILE


class RepeatedFile(Conflict):
    def __init__(self, earlier: ImportedFile) -> None:
        problem = _(
            "This file was already imported, at %s, so nothing was saved. If these really are "
            "new matches, import it again with --again, or tick that box at the desk."
        )
        super().__init__(problem % show_time(earlier.created_at, earlier.event.zone))


def submission_from(row: Row) -> Submission:
    return Submission(
        result=row["result"],
        scores=row["scores"],
        player_fighter=row["player_fighter"],
        opponent_fighter=row["opponent_fighter"],
        time=row["time"],
    )


def digest_of(kind: str, rows: Sequence[Row]) -> str:
    """The same for a file however it was saved or its results were spelled."""
    digest = hashlib.sha256(kind.encode())
    for row in rows:
        result, meeting = row["result"], row["meeting"]
        with suppress(Refused):
            result = str(read_outcome(result))
            meeting = str(read_number(meeting, "meeting", sys.maxsize) or "")
        cells = (row["player"], row["opponent"], result, meeting, row["time"], row["scores"])
        digest.update(repr([player_key(cell) for cell in cells]).encode())
    return digest.hexdigest()


def results_layout(event: Event) -> Layout:
    return TABLE_RESULTS if event.stage.rules.multiplayer else RESULTS


def import_results(
    *, event: Event, rows: Sequence[Row], again: bool = False, by: Actor = None
) -> int:
    with changing(event) as event:
        if event.stage.rules.multiplayer:
            return import_tables(event=event, rows=rows, by=by)
        digest = digest_of("results", rows)
        earlier = None if again else event.imported_files.filter(digest=digest).first()
        if event.stage.rules.paired:
            _settle_rows(event, rows, earlier, by)
        elif earlier:
            raise RepeatedFile(earlier)
        else:
            _add_rows(event, rows, by)
        if rows:
            event.imported_files.create(digest=digest)
            write_log(event, gettext_noop("Imported results: %(count)d"), by=by, count=len(rows))
    return len(rows)


def _add_rows(event: Event, rows: Sequence[Row], by: Actor) -> None:
    checker, roster, problems = Checker(event.stage), Roster(event), RowProblems()
    meetings = count_meetings(event.stage)
    on_paper, new_matches = pairs_on_paper(event.stage), []
    for row in rows:
        with problems.noting(row):
            player, opponent = roster.find(row["player"]), roster.find(row["opponent"])
            pair = frozenset((player.pk, opponent.pk))
            met = 0 if pair in on_paper else meetings[pair]  # A card may have this very match.
            new = check_new_match(checker, player, opponent, submission_from(row), meetings=met)
            if pair in on_paper:
                PairOnPaper(checker, new).enter(source=FILE, by=by)
            else:
                new_matches.append(new)
            read_number(row["meeting"], "meeting", checker.settings["max_meetings"])
            meetings[pair] += 1
    problems.raise_if_any()
    add_matches(event.stage, new_matches, Status.CONFIRMED, source=FILE, by=by)


def _settle_rows(
    event: Event, rows: Sequence[Row], earlier: ImportedFile | None, by: Actor
) -> None:
    """Stops at the first bad row, since each may depend on those above it."""
    checker, roster, problems = Checker(event.stage), Roster(event), RowProblems()
    for row in rows:
        with problems.noting(row):
            player, opponent = roster.find(row["player"]), roster.find(row["opponent"])
            # Winners move on when a row needs them to, and so about once a round.
            if advances_winners(event.stage) and not _are_paired(player, opponent):
                keep_up_with_result(event.stage, by=by)
            settle_open_match(checker, player, opponent, submission_from(row), source=FILE, by=by)
        if problems and earlier:
            raise RepeatedFile(earlier)
        problems.raise_if_any()
    keep_up_with_result(event.stage, by=by)


def _are_paired(player: Entry, opponent: Entry) -> bool:
    playing = Seat.objects.filter(entry=player, match__status__in=[Status.OPEN, *UNSETTLED])
    return playing.filter(match__seats__entry=opponent).exists()
