"""Each event's latest standings, which all of its pages and scorecards share.

A busy free-for-all has a new version many times a second, and nearly all of them differ in one
match. So its board follows the results, and is read whole only after some other kind of change.
"""

import threading
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Self

from django.db.models import Max

from tournaments.display.queries.standings import (
    StandingRow,
    as_shown,
    named,
    places_after,
    stages_reached,
)
from tournaments.formats.free_for_all import FreeForAll
from tournaments.formats.history import Badge, History, Meeting, Status
from tournaments.models import Entry, Event, Match, Result
from tournaments.shared.queries.players import Roster
from tournaments.shared.queries.stages import load_history, meetings_of
from tournaments.standings.tally import tally

if TYPE_CHECKING:
    from tournaments.standings.rating import Duel


class Duels:
    """The matches that two players really played, and the ratings once somebody asks."""

    def __init__(self, by_number: Mapping[int, "Duel"]) -> None:
        self._by_number = by_number
        self._ratings: dict[Badge, int] | None = None
        self._solving = threading.Lock()

    def ratings(self) -> dict[Badge, int]:
        with self._solving:
            if self._ratings is None:
                from tournaments.standings.rating import ratings  # numpy is slow to import.

                self._ratings = ratings(self._by_number.values())
            return self._ratings

    def after(self, changed: Iterable[Meeting]) -> "Duels":
        duels = dict(self._by_number)
        for meeting in changed:
            duels.pop(meeting.number, None)
            if meeting.status == Status.CONFIRMED and (outcome := meeting.outcome):
                one, other = meeting.seated
                duels[meeting.number] = (one, other, outcome.won, outcome.lost)
        return self if duels == self._by_number else Duels(duels)


@dataclass(frozen=True)
class LiveStandings:
    """Many requests read one board at once, so nothing in it may be changed."""

    roster: Roster
    outline: History  # Of the stage being played, without its matches.
    meetings: Mapping[int, Meeting]  # Of every stage, by number.
    duels: Duels
    rows: list[StandingRow]

    @classmethod
    def load(cls, event: Event) -> Self:
        stages = [(stage.rules, load_history(stage)) for stage in stages_reached(event)]
        for_two = [history for rules, history in stages if not rules.multiplayer]
        roster = Roster(event)
        return cls(
            roster,
            outline=replace(stages[-1][1], meetings=()),
            meetings={each.number: each for _rules, history in stages for each in history.meetings},
            duels=Duels({}).after(each for history in for_two for each in history.meetings),
            rows=named(roster, places_after(stages)),
        )

    def after(self, changed: list[Meeting], rules: FreeForAll) -> Self:
        """The next board of a free-for-all, counting again for these matches' players alone."""
        meetings = {**self.meetings, **{each.number: each for each in changed}}
        players = {badge for each in changed for badge in each.players}
        theirs = History(
            [each for each in self.outline.entrants if each.badge in players],
            [each for each in meetings.values() if not players.isdisjoint(each.players)],
        )
        before = {row.entry.badge: row.tally for row in self.rows}
        tallies = {each.badge: before[each.badge] for each in self.outline.entrants} | tally(theirs)
        rows = named(self.roster, rules.rank_tallies(tallies, self.outline))
        return replace(self, meetings=meetings, duels=self.duels.after(changed), rows=rows)

    @cached_property
    def shown_rows(self) -> list[StandingRow]:
        return as_shown(self.rows, self.outline)

    @cached_property
    def ranked_count(self) -> int:
        return sum(row.rank is not None for row in self.rows)

    @cached_property
    def rows_by_entry(self) -> dict[int, StandingRow]:
        return {row.entry.pk: row for row in self.shown_rows}

    @cached_property
    def entries_by_name(self) -> list[Entry]:
        return sorted(self.roster.by_badge.values(), key=attrgetter("key", "badge"))

    @cached_property
    def counts(self) -> Counter[str]:
        """How many matches have each status."""
        return Counter(map(attrgetter("status"), self.meetings.values()))


EVENTS_KEPT = 16
RECENT_SECONDS = 3
MOST_CHANGES_FOLLOWED = 200


@dataclass(frozen=True)
class _Reading:
    """A board, and how far through the event's writes it is known to go."""

    board: LiveStandings
    stamp: str
    version: int
    logged_at: datetime | None  # Tells this version from one with the same number after a restore.
    last_result: int
    read_at: float = field(default_factory=time.monotonic)


@dataclass
class _Follower:
    turn: threading.Lock = field(default_factory=threading.Lock)
    reading: _Reading | None = None


def live_standings(event: Event) -> LiveStandings:
    """For showing only, at this event's version or a later one. A write must read for itself."""
    follower = _follower(event.pk)
    with follower.turn:
        known = follower.reading
        if known is None or known.stamp != event.stamp:
            known = follower.reading = (known and _follow(event, known)) or _read_whole(event)
        return known.board


def recent_standings(event: Event) -> LiveStandings:
    """For a page whose rank is pushed to it, and so need not wait for the event to be ranked."""
    known = _follower(event.pk).reading
    is_recent = known and time.monotonic() - known.read_at < RECENT_SECONDS
    return known.board if known and is_recent else live_standings(event)


def forget_standings() -> None:
    _follower.cache_clear()


@lru_cache(maxsize=EVENTS_KEPT)
def _follower(event_id: int) -> _Follower:
    return _Follower()


def _read_whole(event: Event) -> _Reading:
    # The marks come first: a result that lands in between is then read twice, and never missed.
    logged_at = event.log.filter(version=event.version).values_list("created_at", flat=True).first()
    last = Result.objects.filter(match__event=event).aggregate(last=Max("pk"))["last"] or 0
    return _Reading(LiveStandings.load(event), event.stamp, event.version, logged_at, last)


def _follow(event: Event, known: _Reading) -> _Reading | None:
    """None unless `known` is of this same history, and only results have changed since."""
    since = event.log.filter(version__gte=known.version).order_by("version")
    lines = list(since.values_list("version", "created_at", "match_number")[:MOST_CHANGES_FOLLOWED])
    if not lines or lines[0][:2] != (known.version, known.logged_at):
        return None
    if event.version < known.version:
        return known

    rules = event.stage.rules
    news = [line for line in lines if known.version < line[0] <= event.version]
    only_results = news and news[-1][0] == event.version and all(match for *_, match in news)
    if not (only_results and isinstance(rules, FreeForAll) and event.stage.number == 1):
        return None
    # An event's writes take turns, so its results' keys rise in the order that they commit.
    added = Result.objects.filter(pk__gt=known.last_result, match__event=event).order_by()
    results = dict(added.values_list("pk", "match_id")[:MOST_CHANGES_FOLLOWED])
    if len(results) == MOST_CHANGES_FOLLOWED:
        return None
    board = known.board.after(meetings_of(Match.objects.filter(pk__in=results.values())), rules)
    last = max(results, default=known.last_result)
    return _Reading(board, event.stamp, event.version, news[-1][1], last)
