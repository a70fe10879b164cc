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
from tournaments.services.bulk import insert_like
from tournaments.services.versions import next_match_number, save_result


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
    first = next_match_number(stage.event)
    numbered = dict(enumerate(new, first))
    insert_like(
        Match(event_id=stage.event_id, stage_id=stage.pk),
        ["number", "table", "round", "bracket", "slot", "reason", "status", "result"],
        (
            (number, table, f.round, f.bracket, f.slot, str(f.reason), f.status.value, f.result)
            for number, (f, table) in numbered.items()
        ),
    )
    made = stage.event.matches.filter(number__gte=first)
    _seat({pk: numbered[number][0] for pk, number in made.values_list("pk", "number")}, keys)
    for number, (fixture, _table) in numbered.items():
        if fixture.walkover:
            _add_version(made.get(number=number), fixture, note="")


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
    for match in matches:
        fixture, table = changes[match.number]
        match.table = table if fixture.status in UNFINISHED else match.table
        match.reason, match.reported_by = fixture.reason or match.reason, None
        if match.status == Status.WAITING and not fixture.walkover:
            match.status = fixture.status
            match.save(update_fields=["status", "table", "reported_by"])
        else:
            _add_version(match, fixture, note=_who_it_was(players[match.number], fixture))
    _seat({match.pk: changes[match.number][0] for match in matches}, keys)


def _seat(by_match: Mapping[int, Fixture], keys: Mapping[Badge | None, int]) -> None:
    seats = (
        (match_id, position, keys.get(badge))
        for match_id, fixture in by_match.items()
        for position, badge in enumerate(fixture.players)
    )
    insert_like(Seat(), ["match", "position", "entry"], seats)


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
