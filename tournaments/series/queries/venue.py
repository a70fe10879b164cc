"""A series' timetable, and the slides of one big screen for all of its events."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.display.queries.charts import main_figure
from tournaments.display.queries.programme import is_over, listed, programme_of
from tournaments.display.queries.slides import ROWS_A_SLIDE, Slide, slides_of
from tournaments.models import Event, Series
from tournaments.shared.queries.series import series_stamp

CHAMPION_SHOWN_FOR = timedelta(hours=3)


def venue_stamp(slug: str) -> str | None:
    """These pages go by the clock as well, so they are drawn again each minute."""
    stamp = series_stamp(slug)
    return stamp and f"{stamp}{timezone.now():%d%H%M}"


def events_by_time(series: Series) -> list[Event]:
    """Those that are listed. Any with no start time come last."""
    events = listed(series.events.all())
    return sorted(events, key=lambda each: (not each.starts_at, each.starts_at or each.created_at))


def by_day(events: list[Event]) -> list[tuple[date | None, list[Event]]]:
    return [(day, list(group)) for day, group in groupby(events, _day)]


def _day(event: Event) -> date | None:
    return event.starts_at.astimezone(event.zone).date() if event.starts_at else None


@dataclass(frozen=True)
class VenueSlide(Slide):
    event: Event | None = None
    main_figure: Any = None

    @property
    def id(self) -> str:
        return f"{super().id}-{self.event.slug}" if self.event else super().id


def venue_slides(events: list[Event]) -> list[VenueSlide]:
    """In running order. The timetable comes round after each event, for whoever walks in."""
    programme = programme_of(events)
    rows = [(each, each in programme.now) for each in events if not is_over(each)]
    pages = [rows[start : start + ROWS_A_SLIDE] for start in range(0, len(rows), ROWS_A_SLIDE)]
    timetable = [
        VenueSlide("timetable", number, len(pages), _("What is on"), page)
        for number, page in enumerate(pages, 1)
    ]
    since = timezone.now() - CHAMPION_SHOWN_FOR
    just_won = [each for each in programme.over if each.finished_at and each.finished_at > since]
    order = list(timetable)
    for part, kinds in (
        (programme.now, {"announcements", "standings", "pairings"}),
        (programme.coming, {"announcements"}),
        (just_won, {"champion", "announcements"}),
    ):
        for event in part:
            if own := _slides_about(event, kinds):
                order += [*timetable[:1], *own] if len(order) > len(timetable) else own
    return [*order, VenueSlide("join", 1, 1, _("The timetable on your phone"), [])]


def _slides_about(event: Event, kinds: set[str]) -> list[VenueSlide]:
    """Everybody needs their table, but the leaders will do for the standings."""
    slides = [
        each
        for each in slides_of(event, kinds)
        if each.kind in kinds and (each.kind != "standings" or each.number == 1)
    ]
    figure = main_figure(event)
    return [
        VenueSlide(
            each.kind,
            each.number,
            1 if each.kind == "standings" else each.of,
            each.title,
            each.items,
            event,
            figure,
        )
        for each in slides
    ]
