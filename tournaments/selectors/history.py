"""A stage as the plain Python formats see it."""

from collections import defaultdict
from dataclasses import replace

from django.db.models import QuerySet

from tournaments.formats.history import Entrant, History, Meeting, Status
from tournaments.models import Entry, Match, Seat, Stage

_STATUSES = {status.value: status for status in Status}


def load_history(stage: Stage) -> History:
    return replace(outline_of(stage), meetings=load_meetings(stage))


def outline_of(stage: Stage) -> History:
    """The stage without its matches."""
    return History(load_entrants(stage), (), stage.settings, stage.event.seed, stage.state)


def load_entrants(stage: Stage) -> list[Entrant]:
    """In order of seed, or of badge number while the stage is open to the whole roster."""
    places = stage.participants.values_list("entry__badge", "entry__status", "seed", "group")
    rows: list[tuple[int, str, int | None, int | None]] = [*places] or [
        (*row, None) for row in stage.event.entries.values_list("badge", "status", "seed")
    ]
    return [
        Entrant(
            badge,
            seed,
            dropped=status != Entry.Status.ACTIVE,
            disqualified=status == Entry.Status.DISQUALIFIED,
            group=group,
        )
        for badge, status, seed, group in rows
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
