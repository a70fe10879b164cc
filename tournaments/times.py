"""Reading the times that people type, and comparing them with an event's hours."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, timezone
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from brawlboard.core.errors import Conflict, Refused
from brawlboard.core.i18n import gettext as _

YEARS = range(1990, 2200)
CLOCKS_DIFFER = timedelta(minutes=5)  # Between a wristwatch and the server.
MAX_DAYS_TRIED = 7  # For a time with no date.

SERIAL_ZERO = datetime(1899, 12, 30)  # From which spreadsheets count days.
OFFSETS = (timedelta(hours=-12), timedelta(hours=14))

# Short names that mean one thing. CST, IST, BST and the like do only in the event's own zone.
SHORT_NAMES = {
    short: place
    for place, names in {
        "America/New_York": "EST EDT",
        "America/Denver": "MST MDT",
        "America/Los_Angeles": "PST PDT",
        "Europe/Lisbon": "WET WEST",
        "Europe/Paris": "CET CEST",
        "Europe/Athens": "EET EEST",
        "Asia/Tokyo": "JST",
        "Asia/Seoul": "KST",
        "Australia/Sydney": "AEST AEDT",
        "Pacific/Auckland": "NZST NZDT",
    }.items()
    for short in names.split()
}

_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d[\d:.]*Z?)?|\d{8}T\d{4,6}(Z|[-+]\d{4})?")
_SERIAL = re.compile(r"\d{5}([.,]\d+)?|0[.,]\d{3,}")
_ZONED = re.compile(
    r"(?P<clock>.*\d(?::\d\d(?:[.,]\d+)?| ?[ap]\.?m\b\.?))\s*\(?(?:"
    r"(?P<base>UTC|GMT)? ?(?P<sign>[-+−–]) ?(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?"
    r"|(?![ap]m?\b)(?P<name>(?-i:[A-Z]{1,5})|utc|gmt|[a-z]+/[-+\w/]+)"
    r")\)?(?: \([a-z ]+\))?",
    re.IGNORECASE,
)
_DATED = re.compile(r"\d[-/.]\d+[-/.]\d|\d{4}")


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
        if problem := self.why_not_past(self.read_time(text, now), now):
            raise Refused(problem)

    def why_not_past(self, moment: datetime, now: datetime) -> str:
        if moment <= now + CLOCKS_DIFFER:
            return ""
        problem = _(
            "%(time)s is in the future: it is now %(limit)s. Use the 24-hour clock, and give "
            "the date for an earlier day."
        )
        return self._fill(problem, moment, now)

    def _readings(self, text: str, now: datetime) -> list[datetime]:
        zoned = _ZONED.fullmatch(text) if len(text) < 100 and not _ISO.fullmatch(text) else None
        try:
            parsed = self._parse(zoned["clock"] if zoned else text, now)
        except _UnreadZone:
            raise _unclear_zone(text) from None
        except (ValueError, OverflowError, ArithmeticError):
            parsed = set()
        if not parsed or any(moment.year not in YEARS for moment in parsed):
            raise Refused(_('"%s" is not a time. Write it like 2027-01-31 14:30.') % text[:40])
        clocks = [moment.replace(fold=fold) for moment in parsed for fold in (0, 1)]
        if not zoned:
            return sorted({in_zone(clock, self.zone) for clock in clocks})
        if placed := {moment for clock in clocks if (moment := self._placed(clock, zoned))}:
            return sorted(placed)
        raise _unclear_zone(text)

    def _placed(self, clock: datetime, zoned: re.Match[str]) -> datetime | None:
        """dateutil would reverse GMT+2, as POSIX does, and ignore a name that it does not know."""
        if zoned["sign"]:
            offset = timedelta(hours=int(zoned["hours"]), minutes=int(zoned["minutes"] or 0))
            offset = offset if zoned["sign"] == "+" else -offset
            # With no date, 10:00-10:30 is more likely when a match started and ended.
            is_offset = zoned["base"] or zoned["sign"] == "+" or _DATED.search(zoned["clock"])
            if not (is_offset and OFFSETS[0] <= offset <= OFFSETS[1]):
                return None
            return clock.replace(tzinfo=timezone(offset)).astimezone(UTC)
        name = zoned["name"].upper()
        if name in ("Z", "UTC", "GMT"):
            return clock.replace(tzinfo=UTC)
        if "/" in name:
            return in_zone(clock, ZoneInfo(_zones()[name])) if name in _zones() else None
        # It must be in force on that day: by EST in July, people mean either of two times.
        for zone in (self.zone, ZoneInfo(SHORT_NAMES.get(name, "UTC"))):
            if (moment := clock.replace(tzinfo=zone)).tzname() == name:
                return moment.astimezone(UTC)
        return None

    def _parse(self, text: str, now: datetime) -> set[datetime]:
        if _ISO.fullmatch(text):
            return {datetime.fromisoformat(text)}
        first = (self.starts_at or now).astimezone(self.zone).date()
        last = self.ends_at.astimezone(self.zone).date() if self.ends_at else first
        days = range(min(max((last - first).days, 0), MAX_DAYS_TRIED) + 1)
        midnights = [datetime.combine(first + timedelta(days=day), time()) for day in days]
        if _SERIAL.fullmatch(text):
            since = timedelta(minutes=round(float(text.replace(",", ".")) * 24 * 60))
            return {start + since for start in ([SERIAL_ZERO] if since.days else midnights)}
        if re.fullmatch(r"\d+([.,]\d+)?([eE][-+]?\d+)?|\D*", text):
            return set()  # dateutil would take a bare number for a day, and "May" for a midnight.
        from dateutil import parser  # Slow to import, and most commands read no times.

        orders = [False] if re.match(r"\d{4}", text) else [False, True]
        return {
            parser.parse(text, default=midnight, dayfirst=day_first, tzinfos=_no_zone)
            for midnight in midnights
            for day_first in orders
        }

    def _fill(self, problem: str, moment: datetime, limit: datetime) -> str:
        return problem % {
            "time": show_time(moment, self.zone),
            "limit": show_time(limit, self.zone),
        }


class _UnreadZone(Exception):
    """There is a zone in a place, or of a form, that `_ZONED` does not know."""


def _no_zone(name: str | None, offset: int | None) -> None:
    if name or offset is not None:
        raise _UnreadZone


@cache
def _zones() -> dict[str, str]:
    return {name.upper(): name for name in available_timezones()}


def _unclear_zone(text: str) -> Refused:
    problem = _(
        'The time "%s" has a time zone that cannot be read for certain. Leave it out, to mean the '
        "event's own, or write it like 2027-01-31 14:30 UTC+2."
    )
    return Refused(problem % text[:60])
