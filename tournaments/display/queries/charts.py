"""Figures for interest, from the matches that were really played, and a chart of the leaders."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from fractions import Fraction

from django.db.models import FilteredRelation, Q, QuerySet
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from tournaments.display.queries.standings import StandingRow
from tournaments.formats import FORMATS, PICKING
from tournaments.formats.history import Badge, Status
from tournaments.formats.outcome import read_outcome
from tournaments.models import Event, Match
from tournaments.shared.queries.stages import outline_of
from tournaments.standings.tally import Tally, format_average

BOTH_BADGES = ("first__entry__badge", "second__entry__badge")


@dataclass(frozen=True, slots=True)
class Moment:
    """A player's average after one of their matches."""

    order: int  # How many matches the whole event had played by then.
    time: datetime | None
    average: Fraction


@dataclass
class FighterRecord:
    name: str
    recipe: str
    players: set[Badge] = field(default_factory=set)
    tally: Tally = field(default_factory=Tally)


def standings_columns(event: Event) -> Mapping[str, str]:
    """The key and label of each figure that the format ranks by."""
    return event.stage.rules.columns(outline_of(event.stage))


def main_figure(event: Event) -> tuple[str, str] | None:
    """For a table with room for only one. None means the batting average."""
    return next(iter(standings_columns(event).items()), None)


def averages_over_time(event: Event, badges: Collection[Badge]) -> dict[Badge, list[Moment]]:
    tallies = {badge: Tally() for badge in badges}
    moments = defaultdict(list)
    duels = _duels(event).order_by("played_at", "number")
    rows = duels.values_list("played_at", "result", *BOTH_BADGES)
    for order, (time, result, *players) in enumerate(rows, 1):
        for seat, badge in enumerate(players):
            if tally := tallies.get(badge):
                tally.add(read_outcome(result), seat)
                if tally.average is not None:
                    moments[badge].append(Moment(order, time, tally.average))
    return dict(moments)


def results_by_fighter(event: Event) -> list[FighterRecord]:
    """Most played first. A fighter picked for one match counts in place of the player's own."""
    own = {badge: rest for badge, *rest in event.entries.values_list("badge", *_fighter(""))}
    records: dict[str, FighterRecord] = {}
    columns = (*BOTH_BADGES, *_fighter("first__"), *_fighter("second__"))
    rows = _duels(event).values_list("stage__format", "result", *columns)
    for format, result, one, other, *picks in rows:
        for seat, (badge, pick) in enumerate([(one, picks[:2]), (other, picks[2:])]):
            name, recipe = pick if pick[0] or format in PICKING else own.get(badge, pick)
            if not name:
                continue
            if name not in records:
                records[name] = FighterRecord(name, recipe)
            records[name].players.add(badge)
            records[name].tally.add(read_outcome(result), seat)
    return sorted(records.values(), key=lambda each: (-each.tally.matches_played, each.name))


def _fighter(prefix: str) -> tuple[str, str]:
    return f"{prefix}fighter_name", f"{prefix}recipe"


def _duels(event: Event) -> QuerySet[Match]:
    """One row a match, with its two seats as `first` and `second`."""
    for_two = [key for key, rules in FORMATS.items() if not rules.multiplayer]
    played = event.matches.filter(status=Status.CONFIRMED, stage__format__in=for_two)
    return played.order_by().annotate(
        first=FilteredRelation("seats", condition=Q(seats__position=0)),
        second=FilteredRelation("seats", condition=Q(seats__position=1)),
    )


LETTERS = "ABCDE"  # One for each leader. Numbers would be taken for ranks.
TICKS = 5
# The plot's edges, inside the template's 720 by 400 picture.
LEFT, RIGHT, TOP, BOTTOM = 70, 640, 20, 350
TAG_GAP = 32
# Results that came in together, as from a file, are spread out in order instead.
SHORTEST_SPAN, A_DAY = 10 * 60, 24 * 60 * 60


@dataclass(frozen=True)
class Tick:
    at: int
    label: str


@dataclass
class Series:
    letter: str
    row: StandingRow
    path: str
    end_y: int
    readings: list[str | None]  # At each tick, for those who cannot see the lines.
    tag_y: int = 0


@dataclass(frozen=True)
class Chart:
    across: list[Tick]
    up: list[Tick]
    series: list[Series]


@dataclass(frozen=True)
class _Axis:
    start: int
    end: int
    position: Callable[[Moment], int]
    label: Callable[[int], str]

    @property
    def marks(self) -> list[int]:
        span = self.end - self.start
        return sorted({self.start + span * step // (TICKS - 1) for step in range(TICKS)})

    def x(self, position: int) -> int:
        return RIGHT - (RIGHT - LEFT) * (self.end - position) // (self.end - self.start or 1)


def chart_leaders(event: Event, standings: list[StandingRow]) -> Chart | None:
    leaders = [row for row in standings if row.tally.rounds_played][: len(LETTERS)]
    moments = averages_over_time(event, [row.entry.badge for row in leaders])
    if not moments:
        return None
    axis = _choose_axis([moment for each in moments.values() for moment in each])
    series = [
        _draw(letter, row, moments[row.entry.badge], axis)
        for letter, row in zip(LETTERS, leaders, strict=False)
        if row.entry.badge in moments
    ]
    _spread_tags(series)
    quarters = (Fraction(step, 4) for step in range(5))
    return Chart(
        [Tick(axis.x(mark), axis.label(mark)) for mark in axis.marks],
        [Tick(_y(average), format_average(average) or "") for average in quarters],
        series,
    )


def _choose_axis(moments: list[Moment]) -> _Axis:
    times = [_seconds(moment) for moment in moments]
    span = max(times) - min(times)
    if all(times) and span >= SHORTEST_SPAN:
        pattern = "j M" if span > 6 * A_DAY else "D H:i" if span > A_DAY / 2 else "H:i"
        return _Axis(min(times), max(times), _seconds, lambda at: _clock_time(at, pattern))
    orders = [moment.order for moment in moments]
    return _Axis(min(orders), max(orders), lambda each: each.order, lambda at: _("Match %d") % at)


def _seconds(moment: Moment) -> int:
    return int(moment.time.timestamp()) if moment.time else 0


def _clock_time(seconds: int, pattern: str) -> str:
    return date_format(localtime(datetime.fromtimestamp(seconds, UTC)), pattern)


def _y(average: Fraction) -> int:
    return round(BOTTOM - (BOTTOM - TOP) * average)


def _draw(letter: str, row: StandingRow, moments: list[Moment], axis: _Axis) -> Series:
    """In steps, since an average holds still between matches."""
    (x, y), *rest = points = [(axis.x(axis.position(each)), _y(each.average)) for each in moments]
    path = f"M{x} {y}" + "".join(f"H{x}V{y}" for x, y in rest) + f"H{RIGHT}"
    readings = []
    for mark in axis.marks:
        so_far = [each.average for each in moments if axis.position(each) <= mark]
        readings.append(format_average(so_far[-1]) if so_far else None)
    return Series(letter, row, path, points[-1][1], readings)


def _spread_tags(series: list[Series]) -> None:
    """Keeps each line's letter clear of the next, and all of them inside the picture."""
    highest = TOP
    for index, each in enumerate(sorted(series, key=lambda each: each.end_y), 1):
        lowest = BOTTOM - TAG_GAP * (len(series) - index)
        each.tag_y = min(max(each.end_y, highest), lowest)
        highest = each.tag_y + TAG_GAP
