"""One version of an event's standings, with all else that is worked out from its results."""

import threading
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Self

from tournaments.formats.free_for_all import FreeForAll
from tournaments.formats.history import Badge, History, Meeting, Status
from tournaments.models import Entry, Event
from tournaments.selectors.history import load_history
from tournaments.selectors.roster import Roster
from tournaments.selectors.shown_ranks import as_shown
from tournaments.selectors.standings import StandingRow, named, places_after, stages_reached
from tournaments.standings.rating import Duel, ratings
from tournaments.standings.tally import tally


class Duels:
    """The matches that two players really played, and the ratings once somebody asks."""

    def __init__(self, by_number: Mapping[int, Duel]) -> None:
        self._by_number = by_number
        self._ratings: dict[Badge, int] | None = None
        self._solving = threading.Lock()

    def ratings(self) -> dict[Badge, int]:
        with self._solving:
            if self._ratings is None:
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
class Board:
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
    def rows_by_entry(self) -> dict[int, StandingRow]:
        return {row.entry.pk: row for row in self.shown_rows}

    @cached_property
    def entries_by_name(self) -> list[Entry]:
        return sorted(self.roster.by_badge.values(), key=attrgetter("key", "badge"))

    @cached_property
    def counts(self) -> Counter[str]:
        """How many matches have each status."""
        return Counter(map(attrgetter("status"), self.meetings.values()))
