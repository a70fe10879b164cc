"""The leaders' averages as lines at pixel positions, for an SVG template to write out."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction

from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from tournaments.models import Event
from tournaments.selectors.standings import StandingRow
from tournaments.selectors.statistics import Moment, averages_over_time
from tournaments.standings.tally import format_average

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
