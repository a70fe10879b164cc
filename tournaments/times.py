"""Reading the times that people type, and comparing them with an event's hours."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from brawlboard.core.errors import Conflict, Refused
from brawlboard.core.i18n import gettext as _

YEARS = range(1990, 2200)
CLOCKS_DIFFER = timedelta(minutes=5)  # Between a wristwatch and the server.
MAX_DAYS_TRIED = 7  # For a time with no date.


def show_time(moment: datetime, zone: ZoneInfo) -> str:
    return moment.astimezone(zone).strftime("%Y-%m-%d %H:%M %Z")


def in_zone(moment: datetime, zone: ZoneInfo) -> datetime:
    """In UTC, where an hour is always an hour. A repeated clock time means its first occurrence."""
    if moment.tzinfo is not None:
        return moment.astimezone(UTC)
    exact = moment.replace(tzinfo=zone).astimezone(UTC)
    if exact.astimezone(zone).replace(tzinfo=None) != moment:
        details = {"time": f"{moment:%Y-%m-%d %H:%M}", "zone": zone.key}
        raise Refused(_("%(time)s does not exist in %(zone)s: the clocks skip it.") % details)
    return exact


@dataclass(frozen=True)
class Hours:
    """When matches may be played. With no times set, that is always."""

    zone: ZoneInfo
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    hand_in_by: datetime | None = None

    def __contains__(self, moment: datetime) -> bool:
        return (self.starts_at or moment) <= moment <= (self.ends_at or moment)

    def check_played(self, moment: datetime) -> None:
        if self.starts_at and moment < self.starts_at:
            problem = _("%(time)s is outside the event's hours: play starts at %(limit)s.")
            raise Conflict(self._fill(problem, moment, self.starts_at))
        if self.ends_at and moment > self.ends_at:
            problem = _("%(time)s is outside the event's hours: play ended at %(limit)s.")
            raise Conflict(self._fill(problem, moment, self.ends_at))

    def check_started(self, now: datetime) -> None:
        if self.starts_at and now < self.starts_at:
            self.check_played(now)

    def check_handed_in(self, now: datetime) -> None:
        if self.hand_in_by and now > self.hand_in_by:
            problem = _(
                "%(time)s is outside the event's hours: play has ended, and results had to be "
                "handed in by %(limit)s. Take yours to the desk."
            )
            raise Conflict(self._fill(problem, now, self.hand_in_by))

    def read_time(self, text: str, now: datetime) -> datetime:
        """When a match was played. The hours settle 01/02, or a time with no date, if they can."""
        readings = self._readings(text.strip(), now)
        fitting = [moment for moment in readings if moment in self] or readings[:1]
        fitting = [moment for moment in fitting if moment <= now + CLOCKS_DIFFER] or fitting
        # The hour that repeats when the clocks go back is not worth refusing a result over.
        if fitting[-1] - fitting[0] > timedelta(hours=1):
            details = {
                "text": text[:40],
                "one": show_time(fitting[0], self.zone),
                "other": show_time(fitting[-1], self.zone),
            }
            problem = _(
                'The time "%(text)s" could be %(one)s or %(other)s. Write it like 2027-01-31 14:30.'
            )
            raise Refused(problem % details)
        self.check_played(fitting[0])
        return fitting[0]

    def check_past(self, text: str, now: datetime) -> None:
        if (moment := self.read_time(text, now)) > now + CLOCKS_DIFFER:
            problem = _(
                "%(time)s is in the future: it is now %(limit)s. Use the 24-hour clock, and give "
                "the date for an earlier day."
            )
            raise Refused(self._fill(problem, moment, now))

    def _readings(self, text: str, now: datetime) -> list[datetime]:
        try:
            parsed = self._parse(text, now)
        except (ValueError, OverflowError, ArithmeticError):
            parsed = set()
        if not parsed or any(moment.year not in YEARS for moment in parsed):
            raise Refused(_('"%s" is not a time. Write it like 2027-01-31 14:30.') % text[:40])
        return sorted(
            {in_zone(moment.replace(fold=fold), self.zone) for moment in parsed for fold in (0, 1)}
        )

    def _parse(self, text: str, now: datetime) -> set[datetime]:
        if re.match(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d[\d:.]*(Z|[-+][\d:]+)?)?$", text):
            return {datetime.fromisoformat(text)}
        if text.replace(".", "", 1).isdecimal():
            return set()  # dateutil would take a bare number for a day of the month.
        from dateutil import parser  # Slow to import, and most commands read no times.

        first = (self.starts_at or now).astimezone(self.zone).date()
        last = self.ends_at.astimezone(self.zone).date() if self.ends_at else first
        days = range(min(max((last - first).days, 0), MAX_DAYS_TRIED) + 1)
        midnights = [datetime.combine(first + timedelta(days=day), time()) for day in days]
        orders = [False] if re.match(r"\d{4}", text) else [False, True]
        return {
            parser.parse(text, default=midnight, dayfirst=day_first)
            for midnight in midnights
            for day_first in orders
        }

    def _fill(self, problem: str, moment: datetime, limit: datetime) -> str:
        return problem % {
            "time": show_time(moment, self.zone),
            "limit": show_time(limit, self.zone),
        }
