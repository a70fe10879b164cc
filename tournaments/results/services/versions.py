"""The only code that writes a result. Callers hold the event's lock, and write the log."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Max, Model
from django.utils import timezone

from tournaments.checks.multiplayer import CheckedTable
from tournaments.checks.scores import read_scores, write_scores
from tournaments.checks.submission import Checked, Depth
from tournaments.formats.history import Status
from tournaments.models import Entry, Event, Match, Result, Seat, Stage
from tournaments.results.services.bulk import insert_like
from tournaments.shared.journal import Actor

BATCH_SIZE = 2000


@dataclass(frozen=True, slots=True)
class NewMatch:
    """An unpaired match, with its result as `player` saw it."""

    player: Entry
    opponent: Entry
    checked: Checked
    played_at: datetime


@dataclass(frozen=True, slots=True)
class Revision:
    """The next version of a match, which may itself be unsaved. See `save_result`."""

    match: Match
    status: Status
    checked: Checked | None
    source: Result.Source


def next_match_number(event: Event) -> int:
    return (event.matches.aggregate(last=Max("number"))["last"] or 0) + 1


def counted_status(checked: Checked) -> Status:
    return Status.FORFEIT if checked.outcome.is_forfeit else Status.CONFIRMED


def standing_result(match: Match) -> Checked:
    """What the match says now, for a version that changes only its status."""
    return Checked(match.outcome, read_scores(match.scores), Depth(match.depth or Depth.SEQUENCE))


def save_result(
    match: Match,
    status: Status,
    checked: Checked | None,
    *,
    source: Result.Source,
    by: Actor,
    note: str = "",
    details: Any = None,
) -> None:
    """Add a version. `checked` is as the first seat saw it, and None leaves no result."""
    match.details = details
    result = _next_version(match, status, checked, source, by, note)
    match.played_at = (match.played_at or timezone.now()) if checked or details else None
    match.save()
    result.save()


def save_table_result(
    match: Match,
    status: Status,
    checked: CheckedTable,
    *,
    details: Any,
    source: Result.Source,
    by: Actor,
) -> None:
    """Add a version for a table. Its `result` is only for showing: `details` has the report."""
    match.details = details
    result = _next_version(match, status, None, source, by)
    match.result = result.result = str(checked.report)
    match.depth = result.depth = checked.depth
    match.played_at, result.record = match.played_at or timezone.now(), checked.record
    match.save()
    result.save()


def add_match(
    stage: Stage, new: NewMatch, status: Status, *, source: Result.Source, by: Actor
) -> Match:
    """Create a match with its first result."""
    [match] = _add_batch(stage, [new], status, source, by)
    match.event, match.stage = stage.event, stage
    return match


def add_matches(
    stage: Stage, new: Sequence[NewMatch], status: Status, *, source: Result.Source, by: Actor
) -> None:
    """`add_match` for any number, a batch at a time."""
    for start in range(0, len(new), BATCH_SIZE):
        _add_batch(stage, new[start : start + BATCH_SIZE], status, source, by)


def save_revisions(revisions: Sequence[Revision], *, by: Actor) -> None:
    """`save_result` for many matches, in a few queries."""
    results = [_next_version(r.match, r.status, r.checked, r.source, by) for r in revisions]
    save_rows(Match, [revision.match for revision in revisions])
    Result.objects.bulk_create(results, BATCH_SIZE)


def save_rows(model: Any, rows: Sequence[Model]) -> None:
    """Inserts or overwrites. On thousands of rows, `bulk_update` would be far slower."""
    fields = [field.name for field in model._meta.concrete_fields if not field.primary_key]
    old, new = [row for row in rows if row.pk], [row for row in rows if not row.pk]
    overwrite = {"update_conflicts": True, "update_fields": fields, "unique_fields": ["pk"]}
    model.objects.bulk_create(old, BATCH_SIZE, **overwrite)
    model.objects.bulk_create(new, BATCH_SIZE)


def _add_batch(
    stage: Stage, batch: Sequence[NewMatch], status: Status, source: Result.Source, by: Actor
) -> list[Match]:
    reporter = by if isinstance(by, Entry) else None
    matches, seats, results = [], [], []
    for number, each in enumerate(batch, start=next_match_number(stage.event)):
        match = Match(event_id=stage.event_id, stage_id=stage.pk, number=number)
        match.played_at, match.reported_by = each.played_at, reporter
        matches.append(match)
        results.append(_next_version(match, status, each.checked, source, by))
    Match.objects.bulk_create(matches)
    for match, each in zip(matches, batch, strict=True):
        claim = match.result if reporter else ""
        seats += [(match.pk, 0, each.player.pk, claim), (match.pk, 1, each.opponent.pk, "")]
    insert_like(Seat(), ["match", "position", "entry", "claim"], seats)
    Result.objects.bulk_create(results)
    return matches


def _next_version(
    match: Match,
    status: Status,
    checked: Checked | None,
    source: Result.Source,
    by: Actor,
    note: str = "",
) -> Result:
    match.version += 1
    match.status = status
    match.result = str(checked.outcome) if checked else ""
    match.scores = write_scores(checked.scores) if checked else ""
    match.depth = checked.depth if checked else ""
    return Result(
        match=match,
        version=match.version,
        status=match.status,
        result=match.result,
        scores=match.scores,
        depth=match.depth,
        details=match.details,
        record=checked.record if checked else None,
        note=(note or (checked.note if checked else ""))[:200],
        source=source,
        by_entry=by if isinstance(by, Entry) else None,
        by_user=None if isinstance(by, Entry) else by,
    )
