"""A stage as the plain Python formats see it, and how far it has got."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.formats.elimination import Elimination
from tournaments.formats.history import (
    UNFINISHED,
    UNSETTLED,
    Badge,
    Entrant,
    History,
    Meeting,
    Status,
)
from tournaments.formats.paired import Fixture, PairedFormat, latest_round
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.seating import assign_tables
from tournaments.formats.seeding import Cut, for_a_bracket, make_cut, seeded
from tournaments.models import Entry, Event, Match, Seat, Stage

_STATUSES = {status.value: status for status in Status}


def load_history(stage: Stage) -> History:
    return replace(outline_of(stage), meetings=load_meetings(stage))


def outline_of(stage: Stage) -> History:
    """The stage without its matches."""
    return History(load_entrants(stage), (), stage.settings, stage.event.seed, stage.state)


def load_entrants(stage: Stage) -> list[Entrant]:
    """In order of seed, or of badge number while the stage is open to the whole roster."""
    places = stage.participants.values_list(
        "entry__badge", "entry__status", "entry__club", "seed", "group"
    )
    rows: list[tuple[int, str, str, int | None, int | None]] = [*places] or [
        (*row, None) for row in stage.event.entries.values_list("badge", "status", "club", "seed")
    ]
    return [
        Entrant(
            badge,
            seed,
            dropped=status != Entry.Status.ACTIVE,
            disqualified=status == Entry.Status.DISQUALIFIED,
            group=group,
            club=club,
        )
        for badge, status, club, seed, group in rows
    ]


def load_meetings(stage: Stage) -> list[Meeting]:
    return meetings_of(stage.matches.all())


def meetings_of(matches: QuerySet[Match]) -> list[Meeting]:
    """Reads bare values: model instances would cost ten times as much."""
    # Matches before seats, so that one which is added in between is left out and not half read.
    rows = list(
        matches.values_list(
            "pk", "number", "status", "result", "round", "bracket", "slot", "details"
        )
    )
    players = defaultdict(list)
    seats = Seat.objects.filter(match__in=matches.order_by().values("pk"))
    for match_id, badge in seats.values_list("match_id", "entry__badge"):
        players[match_id].append(badge)
    return [
        Meeting(
            number, tuple(players[pk]), _STATUSES[status], result, round, bracket, slot, details
        )
        for pk, number, status, result, round, bracket, slot, details in rows
    ]


MATCHES_NAMED = 10


class Step(StrEnum):
    START = "start"
    ROUND = "round"
    NEXT_STAGE = "next-stage"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Progress:
    step: Step
    history: History
    obstacle: str = ""
    """Why the step cannot be taken yet, and what to do about it."""


def next_stage(event: Event) -> Stage | None:
    return event.stages.filter(number__gt=event.stage.number).first()


def progress_of(event: Event) -> Progress:
    stage, history = event.stage, load_history(event.stage)
    rules = stage.rules
    if not stage.started:
        return Progress(Step.START, history, _too_few(len(first_seeding(stage))))
    if isinstance(rules, PairedFormat) and latest_round(history) < (
        rules.planned_rounds(history) or 0
    ):
        staying = len(history.entrants) - len(history.gone)
        return Progress(Step.ROUND, history, _unfinished(history) or _too_few(staying))
    if next_stage(event):
        return Progress(Step.NEXT_STAGE, history, _unfinished(history))
    return Progress(Step.NOTHING, history, _why_nothing(stage, history))


def first_seeding(stage: Stage) -> list[Badge]:
    """Everyone who is checked in, by the seeds that they were given and then by lot."""
    here = stage.event.entries.filter(status=Entry.Status.ACTIVE, checked_in=True)
    return seeded(dict(here.values_list("badge", "seed")), Random(f"{stage.event.seed}/seeds"))


def cut_into(stage: Stage, *, prefer: list[Badge] | None = None) -> Cut:
    """Who would come through to `stage`, as the one before it stands."""
    before = stage.event.stages.get(number=stage.number - 1)
    history = load_history(before)
    rng = Random(f"{stage.event.seed}/cut/{stage.number}")
    standings = before.rules.standings(history)
    cut = make_cut(standings, stage.cut, rng, gone=history.gone, prefer=prefer or [])
    return for_a_bracket(cut, standings) if stage.rules.advances_winners else cut


def _too_few(count: int) -> str:
    problem = _("Pairing needs at least 2 players who are checked in and playing, not %d.")
    return problem % count if count < 2 else ""


def _unfinished(history: History) -> str:
    out = [m for m in history.meetings if m.status in UNFINISHED and m.status != Status.WAITING]
    if not out:
        return ""
    numbers = ", ".join(str(meeting.number) for meeting in out[:MATCHES_NAMED])
    details = {"count": len(out), "numbers": numbers + ("…" if out[MATCHES_NAMED:] else "")}
    if all(meeting.status in UNSETTLED for meeting in out):
        return _("Play is unfinished. Confirm or settle the report of match %(numbers)s.") % details
    problem = _(
        "The round is unfinished. Matches still open: %(count)d (match %(numbers)s). "
        "Enter a result or a forfeit for each, and then pair."
    )
    return problem % details


def _why_nothing(stage: Stage, history: History) -> str:
    if not isinstance(stage.rules, PairedFormat):
        return _("A free-for-all has no pairings. To follow it with a bracket, add a stage.")
    if stage.rules.planned_rounds(history):
        problem = _(
            "Round %d was the last, and has been paired. Raise rounds, add a stage, or finish "
            "the event."
        )
        return problem % latest_round(history)
    return _("The event has already started, and opens each match once its players are known.")


class StagePage(StrEnum):
    PAIRINGS = "pairings"
    BRACKET = "bracket"
    CROSS_TABLE = "cross_table"


_SHOWN_BY = {
    StagePage.PAIRINGS: PairedFormat,
    StagePage.BRACKET: Elimination,
    StagePage.CROSS_TABLE: RoundRobin,
}


def has_page(stage: Stage, page: StagePage, *, published: bool = False) -> bool:
    """A bracket's pairings are only who is playing now, which a published site cannot know."""
    if published and page is StagePage.PAIRINGS and has_page(stage, StagePage.BRACKET):
        return False
    rules = stage.rules
    return isinstance(rules, PairedFormat) and isinstance(
        rules.pairing(stage.settings), _SHOWN_BY[page]
    )


def opens_on_bracket(event: Event) -> bool:
    """Not after a cut: most of that event's players are in its standings alone."""
    stage = event.stage
    return stage.number == 1 and stage.started and has_page(stage, StagePage.BRACKET)


def stages_so_far(event: Event) -> list[Stage]:
    if event.stage.number == 1:
        return [event.stage]
    return list(event.stages.filter(number__lte=event.stage.number))


def stages_with(event: Event, page: StagePage, *, published: bool = False) -> list[Stage]:
    return [stage for stage in stages_so_far(event) if has_page(stage, page, published=published)]


def fixed_tables(stage: Stage) -> dict[Badge, int]:
    fixed = stage.event.entries.filter(status=Entry.Status.ACTIVE, fixed_table__isnull=False)
    return {badge: table for badge, table in fixed.values_list("badge", "fixed_table") if table}


def tables_for(stage: Stage, fixtures: Sequence[Fixture]) -> list[int | None]:
    """A table for each fixture that is to be played, without moving any other match.

    A pairing round has the room to itself. In a bracket, a table is free once its match is over.
    """
    sittings: dict[int | None, list[int]] = defaultdict(list)
    for index, fixture in enumerate(fixtures):
        if fixture.status == Status.OPEN:
            sittings[None if fixture.bracket else fixture.round].append(index)
    tables: list[int | None] = [None] * len(fixtures)
    fixed = fixed_tables(stage) if sittings else {}
    for round_number, indexes in sittings.items():
        held = _tables_held(stage, round_number)
        for index in indexes:
            tables[index] = held.get(fixtures[index].number)
        unseated = [index for index in indexes if tables[index] is None]
        matches = [fixtures[index].players for index in unseated]
        given = assign_tables(matches, fixed, held.values(), stage.settings["first_table"])
        for index, table in zip(unseated, given, strict=True):
            tables[index] = table
    return tables


def _tables_held(stage: Stage, round_number: int | None) -> dict[int | None, int]:
    if round_number is None:
        matches = stage.matches.filter(status__in=[Status.OPEN, *UNSETTLED])
    else:
        matches = stage.matches.filter(round=round_number).exclude(status=Status.VOID)
    return {number: table for number, table in matches.values_list("number", "table") if table}


MAX_TABLE = 9999
