"""The timetable of a series, and its big screen."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from brawlboard.server.pagecache import cached_by_version
from tournaments.display.queries.programme import programme_of
from tournaments.display.views.screen import showing
from tournaments.models import Series
from tournaments.series.queries.venue import by_day, events_by_time, venue_slides, venue_stamp
from tournaments.shared.access import series_view


@require_safe
@cached_by_version(venue_stamp)
@series_view
def timetable(request: HttpRequest, series: Series) -> HttpResponse:
    events = events_by_time(series)
    programme = programme_of(events)
    context = {
        "series": series,
        "programme": programme,
        "days": by_day([each for each in events if each not in programme.over]),
        "past_days": by_day([each for each in events if each in programme.over]),
    }
    return render(request, "tournaments/series/timetable.html", context)


@require_safe
@cached_by_version(venue_stamp)
@series_view
def screen(request: HttpRequest, series: Series) -> HttpResponse:
    events = events_by_time(series)
    order = venue_slides(events)
    context = {
        "today": timezone.now(),
        "next_week": timezone.now() + timedelta(days=6),
        "name": series.name,
        "zone": events[-1].timezone if events else timezone.get_current_timezone_name(),
        "slides": list({slide.id: slide for slide in order}.values()),
        **showing(request, order, reverse("series:timetable", args=[series.slug])),
    }
    return render(request, "tournaments/series/screen.html", context)
