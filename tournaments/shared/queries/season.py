"""A series' finished events, read into the season table."""

import threading
from dataclasses import dataclass
from functools import cached_property

from cachetools import LRUCache, cached
from django.db.models import Min, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from tournaments.formats.history import Badge
from tournaments.formats.seeding import final_places
from tournaments.models import Entry, Event, Match, Series
from tournaments.shared.queries.stages import load_history, stages_so_far
from tournaments.standings.contests import contests_in
from tournaments.standings.season import Played, SeasonRow, season_table

SEASONS_KEPT, EVENTS_KEPT = 4, 256


@dataclass(frozen=True)
class Season:
    """Many requests read one at once, so nothing in it may be changed."""

    events: list[Event]
    rows: list[SeasonRow]

    @cached_property
    def by_badge(self) -> dict[Badge, SeasonRow]:
        return {row.badge: row for row in self.rows}


def in_order_played(series: Series) -> QuerySet[Event]:
    """Each has `began`. Finishing decides nothing here, or a correction would reorder them."""
    played = Match.objects.filter(event=OuterRef("pk")).order_by().values("event")
    first_result = Subquery(played.annotate(first=Min("played_at")).values("first"))
    events = series.events.annotate(began=Coalesce("starts_at", first_result, "created_at"))
    return events.order_by("began", "pk")


def season_of(series: Series) -> Season:
    return _season(series, list(in_order_played(series).filter(finished_at__isnull=False)))


# Keyed on finished events alone, so tonight's results do not make it start again.
@cached(
    LRUCache(SEASONS_KEPT),
    key=lambda series, events: (series.stamp, *(event.stamp for event in events)),
    lock=threading.Lock(),
)
def _season(series: Series, events: list[Event]) -> Season:
    members: dict[int, dict[Badge, Badge]] = {event.pk: {} for event in events}
    entries = Entry.objects.filter(event__in=members, member__isnull=False).order_by()
    for event_id, badge, member in entries.values_list("event_id", "badge", "member__badge"):
        members[event_id][badge] = member
    rows = season_table(
        [_played(event).renumbered(members[event.pk]) for event in events],
        place_points=series.place_points,
        best_events=series.best_events,
        rank_by=series.rank_by,
    )
    return Season(events, rows)


@cached(LRUCache(EVENTS_KEPT), key=lambda event: event.stamp, lock=threading.Lock())
def _played(event: Event) -> Played:
    """By the event's own badge numbers."""
    stages = [(stage.rules, load_history(stage)) for stage in stages_so_far(event)]
    struck = {e.badge for _rules, history in stages for e in history.entrants if e.disqualified}
    standings = final_places([rules.standings(history) for rules, history in stages])
    contests = contests_in(each for _rules, history in stages for each in history.meetings)
    numbers = event.matches.order_by(
        "stage__number", Coalesce("played_at", "event__created_at"), "number"
    )
    order = {number: at for at, number in enumerate(numbers.values_list("number", flat=True))}
    return Played(
        {row.badge: None if row.badge in struck else row.rank for row in standings},
        sorted(contests, key=lambda each: order.get(each.number, 0)),
    )


def newcomers_to(event: Event) -> set[Badge]:
    """Players in their first event of a series. Where that is everyone, it is nobody."""
    if event.series is None:
        return set()
    order = list(in_order_played(event.series).values_list("pk", flat=True))
    earlier = order[: order.index(event.pk)] if event.pk in order else []
    regulars = event.entries.filter(member__entries__event__in=earlier)
    if not (known := set(regulars.values_list("badge", flat=True))):
        return set()
    return set(event.entries.values_list("badge", flat=True)) - known
