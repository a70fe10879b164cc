"""Makes the stored matches what a format asked for. Callers hold the event's lock, and log."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from tournaments.checks.submission import Checked
from tournaments.formats.history import UNFINISHED, Badge, Status
from tournaments.formats.outcome import read_outcome
from tournaments.formats.paired import Fixture
from tournaments.models import Match, Result, Seat, Stage
from tournaments.selectors.rooms import tables_for
from tournaments.services.versions import BATCH_SIZE, next_match_number, save_result


def write_fixtures(stage: Stage, fixtures: Sequence[Fixture]) -> None:
    if not fixtures:
        return
    seated = {badge for fixture in fixtures for badge in fixture.players}
    entries = stage.event.entries.order_by()
    if len(seated) < 100:
        entries = entries.filter(badge__in=seated - {None})
    keys: dict[Badge | None, int] = dict(entries.values_list("badge", "pk"))
    at_tables = list(zip(fixtures, tables_for(stage, fixtures), strict=True))
    _replace(stage, {f.number: (f, table) for f, table in at_tables if f.number}, keys)
    _create(stage, [(f, table) for f, table in at_tables if not f.number], keys)


def _create(
    stage: Stage, new: Sequence[tuple[Fixture, int | None]], keys: Mapping[Badge | None, int]
) -> None:
    if not new:
        return
    matches = [
        Match(
            event_id=stage.event_id,
            stage_id=stage.pk,
            number=number,
            round=fixture.round,
            bracket=fixture.bracket,
            slot=fixture.slot,
            table=table,
            reason=fixture.reason,
            status=fixture.status,
            result=fixture.result,
        )
        for number, (fixture, table) in enumerate(new, next_match_number(stage.event))
    ]
    Match.objects.bulk_create(matches, BATCH_SIZE)
    made = list(zip(matches, (fixture for fixture, _table in new), strict=True))
    Seat.objects.bulk_create(
        [seat for match, fixture in made for seat in _seats(match, fixture, keys)], BATCH_SIZE
    )
    for match, fixture in made:
        if fixture.walkover:
            _add_version(match, fixture, note="")


def _replace(
    stage: Stage,
    changes: Mapping[int, tuple[Fixture, int | None]],
    keys: Mapping[Badge | None, int],
) -> None:
    if not changes:
        return
    matches = stage.event.matches.filter(number__in=changes)
    old_seats = Seat.objects.filter(match__in=matches)
    players: dict[int, list[Badge | None]] = defaultdict(list)
    for number, badge in old_seats.values_list("match__number", "entry__badge"):
        players[number].append(badge)
    old_seats.delete()
    seats = []
    for match in matches:
        fixture, table = changes[match.number]
        seats += _seats(match, fixture, keys)
        match.table = table if fixture.status in UNFINISHED else match.table
        match.reason, match.reported_by = fixture.reason or match.reason, None
        if match.status == Status.WAITING and not fixture.walkover:
            match.status = fixture.status
            match.save(update_fields=["status", "table", "reported_by"])
        else:
            _add_version(match, fixture, note=_who_it_was(players[match.number], fixture))
    Seat.objects.bulk_create(seats, BATCH_SIZE)


def _seats(match: Match, fixture: Fixture, keys: Mapping[Badge | None, int]) -> list[Seat]:
    return [
        Seat(match_id=match.pk, position=position, entry_id=keys.get(badge))
        for position, badge in enumerate(fixture.players)
    ]


def _add_version(match: Match, fixture: Fixture, *, note: str) -> None:
    save_result(
        match,
        fixture.status,
        Checked(read_outcome(fixture.result)) if fixture.result else None,
        source=Result.Source.RULES,
        by=None,
        note=note or (_("A player had left the event.") if fixture.walkover else ""),
        details={"walkover": True} if fixture.walkover else None,
    )


def _who_it_was(players: Sequence[Badge | None], fixture: Fixture) -> str:
    """A result does not name its players, so the history must when they change."""
    if None in players or tuple(players) == fixture.players:
        return ""
    return _("Until now this match was for %s.") % " v ".join(f"#{badge}" for badge in players)
