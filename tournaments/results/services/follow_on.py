"""Keeps a paired stage's matches true to its format. The event's lock must be held."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict
from tournaments.checks.agreement import ClaimKind, standing
from tournaments.checks.submission import Checked
from tournaments.formats.history import UNFINISHED, Badge, History, Status
from tournaments.formats.outcome import read_outcome
from tournaments.formats.paired import Fixture, NoRoom, PairedFormat
from tournaments.models import (
    CardLine,
    Claim,
    Entry,
    Event,
    Match,
    Participant,
    Result,
    Seat,
    Stage,
)
from tournaments.results.picks import note_repeats, takes_picks
from tournaments.results.queries import Consequence, describe_repairs
from tournaments.results.services.versions import add_version, insert_like, next_match_number
from tournaments.shared.consequences import mark_of, note
from tournaments.shared.journal import Actor, write_log
from tournaments.shared.queries.events import closed_to_players
from tournaments.shared.queries.stages import load_history, tables_for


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
    insert_like(  # A bye comes with its result, and has no version until that changes.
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
    # By key and with no joins, which PostgreSQL plans badly while it takes the tables for empty.
    old_seats = Seat.objects.filter(match__in=[match.pk for match in matches])
    players: dict[int, list[Badge | None]] = defaultdict(list)
    for number, badge in old_seats.values_list("match__number", "entry__badge"):
        players[number].append(badge)
    # Picks belong to the match, so they outlast a walkover and come back when it reopens.
    same = [n for n, (fixture, _table) in changes.items() if tuple(players[n]) == fixture.players]
    kept = set(same if takes_picks(stage) else ())
    if kept:
        old_seats.update(claim="")
    old_seats.exclude(match__in=[match.pk for match in matches if match.number in kept]).delete()
    withdraw_claims(matches)
    for match in matches:
        fixture, table = changes[match.number]
        match.table = table if fixture.status in UNFINISHED else match.table
        match.reason, match.reported_by = fixture.reason or match.reason, None
        if match.status == Status.WAITING and not fixture.walkover:
            match.status = fixture.status
            match.save(update_fields=["status", "table", "reported_by"])
        else:
            _add_version(match, fixture, note=_who_it_was(players[match.number], fixture))
        if match.number in kept:
            note_repeats(match)
    _seat({m.pk: changes[m.number][0] for m in matches if m.number not in kept}, keys)


def _seat(by_match: Mapping[int, Fixture], keys: Mapping[Badge | None, int]) -> None:
    seats = (
        (match_id, position, keys.get(badge))
        for match_id, fixture in by_match.items()
        for position, badge in enumerate(fixture.players)
    )
    insert_like(Seat(), ["match", "position", "entry"], seats)


def withdraw_claims(matches: QuerySet[Match]) -> list[Claim]:
    """Nothing that was said of a match counts once it has been reopened, on paper or otherwise."""
    said = defaultdict(list)
    for claim in Claim.objects.filter(match__in=matches).annotate(now=F("match__version")):
        said[claim.match_id].append(claim)
    if not said:
        return []
    CardLine.objects.filter(match__in=said).delete()
    return Claim.objects.bulk_create(
        Claim(
            match_id=claim.match_id,
            entry_id=claim.entry_id,
            seat=claim.seat,
            route=claim.route,
            kind=ClaimKind.WITHDRAWAL,
            version=claim.now,
        )
        for claims in said.values()
        for claim in standing(claims)
    )


def _add_version(match: Match, fixture: Fixture, *, note: str, by: Actor = None) -> None:
    match.played_at = (match.played_at or timezone.now()) if fixture.result else None
    version = add_version(
        match,
        fixture.status,
        Checked(read_outcome(fixture.result)) if fixture.result else None,
        ruled=fixture.walkover or fixture.status == Status.VOID,
        source=Result.Source.RULES,
        by=by,
        note=note or (_("A player had left the event.") if fixture.walkover else ""),
        walkover=fixture.walkover,
    )
    match.save()
    version.save()


def void_unpaired(match: Match, *, by: Actor) -> None:
    """For a match with a history, whose pairing has been undone."""
    match.slot, match.table = "", None
    fixture = Fixture((), match.round or 1, Status.VOID)
    _add_version(match, fixture, note=_("The pairing was undone."), by=by)


def _who_it_was(players: Sequence[Badge | None], fixture: Fixture) -> str:
    """A result does not name its players, so the history must when they change."""
    if None in players or tuple(players) == fixture.players:
        return ""
    return _("Until now this match was for %s.") % " v ".join(f"#{badge}" for badge in players)


Cascade = bool | str
"""The go-ahead for a change that reaches other matches.

False stops one that would void a played match, and True lets it through and notes what it reached.
The `mark_of` a list lets through that list alone.
"""


class NeedsCascade(Conflict):
    """A change that would void matches which have been played, and has no go-ahead."""

    def __init__(self, consequences: Sequence[Consequence]) -> None:
        lines = [
            _("That would void later matches that have been played, so nothing was changed."),
            *(f"  {consequence}" for consequence in consequences),
            _("To go ahead, correct the match with --cascade, or on its page at the desk."),
        ]
        super().__init__("\n".join(lines))
        self.consequences = consequences


def keep_up(stage: Stage, *, by: Actor, cascade: Cascade = False) -> None:
    """Open, forfeit, reopen or void whichever matches the last change calls for."""
    if not (stage.started and isinstance(stage.rules, PairedFormat)):
        return
    history = load_history(stage)
    repairs = stage.rules.repairs(history)
    if repairs.fixtures and stage.number < stage.event.stage.number:
        if not stage.rules.advances_winners:
            return  # Coming and going after the cut reopens nothing before it.
        problem = _("That would reopen stage %d, which is over. Undo the cut first.")
        raise Conflict(problem % stage.number)
    played = {meeting.number for meeting in history.meetings if meeting.was_played}
    voided = [fixture.number for fixture in repairs.fixtures if fixture.number in played]
    if voided and isinstance(by, Entry):
        raise Conflict(_("Later matches have been played since. Ask the desk to correct it."))
    if voided or cascade is not False:
        consequences = describe_repairs(stage, history, repairs.fixtures)
        if consequences and cascade not in (True, mark_of(consequences)):
            raise NeedsCascade(consequences)
        note(*consequences)
    if voided:
        message = gettext_noop("Voided the results that followed from it, in match %(numbers)s")
        write_log(stage.event, message, by=by, numbers=", ".join(map(str, voided)))
    write_fixtures(stage, repairs.fixtures)
    if repairs.state not in (None, stage.state):
        stage.state = repairs.state
        stage.save(update_fields=["state"])


def admit_arrivals(stage: Stage, *, by: Actor, take_bye: bool = False) -> None:
    """Give a place to everyone who is here and has none. Nobody who has a table is moved."""
    if not (stage.started and isinstance(stage.rules, PairedFormat)):
        return
    if stage.number == 1:
        _add_participants(stage, load_history(stage))
    keep_up(stage, by=by)
    history = load_history(stage)
    if any(meeting.status in UNFINISHED for meeting in history.meetings):
        write_fixtures(stage, stage.rules.late_fixtures(history, take_bye=take_bye))


def check_open_to_latecomers(stage: Stage) -> None:
    if stage.number > 1:
        raise Conflict(_("The cut has been made, so nobody else can enter this event."))


@contextmanager
def arriving_unaided(event: Event) -> Iterator[None]:
    """Around a player's own joining or checking in. The desk can still add them after hours."""
    if why := closed_to_players(event):
        raise Conflict(why)
    try:
        yield
    except NoRoom:
        raise Conflict(_("The bracket has started, and is full. Ask at the desk.")) from None


def _add_participants(stage: Stage, history: History) -> None:
    here = stage.event.entries.filter(status=Entry.Status.ACTIVE, checked_in=True)
    places = []
    for entry in here.exclude(participations__stage=stage):
        entrant = stage.paired_rules.admit(history, entry.badge)
        history = replace(history, entrants=[*history.entrants, entrant])
        places.append(Participant.for_entrant(stage, entry.pk, entrant))
    Participant.objects.bulk_create(places)
