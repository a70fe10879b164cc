"""The season table: points for places, added up over a series' finished events."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from tournaments.formats.history import Badge
from tournaments.standings.contests import ScoredContest
from tournaments.standings.skill import Skills
from tournaments.standings.tally import Tally, format_average


@dataclass(frozen=True)
class Played:
    """A finished event."""

    places: Mapping[Badge, int | None]  # None for the unranked and the disqualified.
    contests: Sequence[ScoredContest] = ()  # In the order played.

    def renumbered(self, badges: Mapping[Badge, Badge]) -> "Played":
        """Anyone who is not in `badges` is left out, with their matches."""
        places = {badges[old]: place for old, place in self.places.items() if old in badges}
        contests = [
            replace(each, players=tuple(badges[old] for old in each.players))
            for each in self.contests
            if all(badges.get(old) in places for old in each.players)
        ]
        return Played(places, contests)


@dataclass(slots=True)
class Outing:
    """One member's part in one event."""

    event: int  # Its position in the season.
    place: int | None
    below: int  # How many ranked players were placed below.
    points: int
    rating: int | None  # As the event ended.
    counts: bool = True  # False when it is not among the member's best.


@dataclass(slots=True)
class SeasonRow:
    badge: Badge
    outings: list[Outing] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    contests: list[tuple[int, ScoredContest]] = field(
        default_factory=list
    )  # With each one's event.
    provisional: bool = True
    rank: int | None = None

    @property
    def points(self) -> int:
        return sum(each.points for each in self.outings if each.counts)

    @property
    def events(self) -> int:
        return sum(each.place is not None for each in self.outings)

    @property
    def average(self) -> str | None:
        return format_average(self.tally.average)

    @property
    def rating(self) -> int | None:
        return self.outings[-1].rating if self.outings else None

    def merit(self, rank_by: str) -> tuple[float, ...]:
        average = self.tally.average_for_sorting
        if rank_by == "rating":
            return (self.rating is not None, self.rating or 0)
        if rank_by == "average":
            return (self.tally.rounds_played > 0, average)
        return (self.points, average)


def season_table(
    events: Sequence[Played],
    *,
    place_points: Sequence[int] = (),
    best_events: int | None = None,
    rank_by: str = "points",
) -> list[SeasonRow]:
    """Everyone who entered any of `events`, best first. Those never ranked in one come last."""
    rows: dict[Badge, SeasonRow] = {}
    skills = Skills()
    for position, event in enumerate(events):
        rows.update({badge: SeasonRow(badge) for badge in event.places if badge not in rows})
        for contest in event.contests:
            skills.learn(contest)
            for seat, badge in enumerate(contest.players):
                contest.count(seat, rows[badge].tally)
                rows[badge].contests.append((position, contest))
        places = sorted(place for place in event.places.values() if place is not None)
        for badge, place in event.places.items():
            below = 0 if place is None else len(places) - bisect_right(places, place)
            points = _points(place, below, place_points)
            rows[badge].outings.append(Outing(position, place, below, points, skills.rating(badge)))
    for row in rows.values():
        row.provisional = skills.is_provisional(row.badge)
        if best_events:
            for outing in sorted(row.outings, key=lambda each: -each.points)[best_events:]:
                outing.counts = False
    return _ranked([rows[badge] for badge in sorted(rows)], rank_by)


def _points(place: int | None, below: int, place_points: Sequence[int]) -> int:
    if place is None:
        return 0
    if not place_points:
        return 1 + below
    return place_points[place - 1] if place <= len(place_points) else 0


def _ranked(rows: list[SeasonRow], rank_by: str) -> list[SeasonRow]:
    merits = {row.badge: (row.events > 0, *row.merit(rank_by)) for row in rows}
    rows.sort(key=lambda row: merits[row.badge], reverse=True)
    ahead = 0
    for merit, group in groupby(rows, key=lambda row: merits[row.badge]):
        level = list(group)
        for row in level:
            row.rank = ahead + 1 if merit[0] else None
        ahead += len(level)
    return rows


def head_to_head(row: SeasonRow) -> dict[Badge, Tally]:
    """This member's record against each whom they have met."""
    records: dict[Badge, Tally] = defaultdict(Tally)
    for _event, contest in row.contests:
        seat = contest.players.index(row.badge)
        for rival, badge in enumerate(contest.players):
            if rival != seat:
                contest.count_against(seat, rival, records[badge])
    return dict(records)
