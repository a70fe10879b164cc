"""What a member's public page shows: events, fighters, rivals and a chart of their rating."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from brawlboard.core.errors import NotFound
from tournaments.display.queries.charts import BOTTOM, LEFT, RIGHT, TOP, Tick
from tournaments.formats import PICKING
from tournaments.formats.history import Badge
from tournaments.models import Entry, Event, Seat, Series
from tournaments.series.queries.season import Name, names_in
from tournaments.shared.queries.season import season_of
from tournaments.standings.season import Outing, SeasonRow, head_to_head
from tournaments.standings.skill import AVERAGE
from tournaments.standings.tally import Tally, format_average

CHART_STEP = 25


@dataclass(frozen=True)
class MemberRecord:
    tally: Tally
    fighter: str = ""
    rival: Name | None = None

    @property
    def average(self) -> str | None:
        return format_average(self.tally.average)


@dataclass(frozen=True)
class RatingChart:
    up: list[Tick]
    points: list[tuple[int, int]]


class MemberPage:
    def __init__(self, series: Series, badge: Badge) -> None:
        self.series, self.names = series, names_in(series)
        if badge not in self.names:
            raise NotFound(_("Nobody in %s has that badge.") % series.name)
        self.who, self.season = self.names[badge], season_of(series)
        self.row = self.season.by_badge.get(badge) or SeasonRow(badge)
        self._entries = Entry.objects.filter(member__series=series, member__badge=badge)

    @cached_property
    def outings(self) -> list[tuple[Outing, Event, Badge | None]]:
        """Each with its event, and their badge there."""
        badges = dict(self._entries.values_list("event_id", "badge"))
        events = [self.season.events[each.event] for each in self.row.outings]
        return [
            (each, event, badges.get(event.pk))
            for each, event in zip(self.row.outings, events, strict=True)
        ]

    @property
    def sum_of_points(self) -> str:
        return " + ".join(str(each.points) for each in self.row.outings if each.counts)

    @cached_property
    def fighters(self) -> list[MemberRecord]:
        """A fighter picked for one match counts in place of the player's own."""
        seats = Seat.objects.filter(entry__in=self._entries).values_list(
            "match__event_id",
            "match__number",
            "match__stage__format",
            "fighter_name",
            "entry__fighter_name",
        )
        used = {
            (event_id, number): pick if pick or format in PICKING else own
            for event_id, number, format, pick, own in seats
        }
        tallies: dict[str, Tally] = defaultdict(Tally)
        for position, contest in self.row.contests:
            if fighter := used.get((self.season.events[position].pk, contest.number)):
                contest.count(contest.players.index(self.row.badge), tallies[fighter])
        return _most_played([MemberRecord(tallies[name], fighter=name) for name in sorted(tallies)])

    @cached_property
    def rivals(self) -> list[MemberRecord]:
        met = sorted(head_to_head(self.row).items())
        return _most_played(
            [
                MemberRecord(tally, rival=self.names[badge])
                for badge, tally in met
                if badge in self.names
            ]
        )

    @cached_property
    def chart(self) -> RatingChart | None:
        """From where everyone starts, with a point for each event."""
        ratings = [AVERAGE, *(each.rating for each in self.row.outings if each.rating is not None)]
        if not ratings[1:]:
            return None
        step = CHART_STEP * (1 + (max(ratings) - min(ratings)) // (4 * CHART_STEP))
        low, high = min(ratings) // step * step, (max(ratings) // step + 1) * step

        def y(rating: int) -> int:
            return BOTTOM - (BOTTOM - TOP) * (rating - low) // (high - low)

        return RatingChart(
            [Tick(y(mark), str(mark)) for mark in range(low, high + 1, step)],
            [
                (LEFT + (RIGHT - LEFT) * at // (len(ratings) - 1), y(rating))
                for at, rating in enumerate(ratings)
            ],
        )


def _most_played(records: list[MemberRecord]) -> list[MemberRecord]:
    return sorted(records, key=lambda each: -each.tally.matches_played)
