"""Which pages a published site has, and what their files are called.

Each page is rendered with its `Site` as `request.published`, so it can leave out what only a live
page may say.
"""

from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import Self
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, resolve, reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from tournaments.models import Event, Series
from tournaments.shared.queries.season import in_order_played

# Nothing else is ever published, so only a route that is open to all belongs here.
FILES = {
    "events:standings": "index.html",
    "events:standings_always": "standings.html",
    "events:stage": "standings-by-stage.html",
    "events:pairings": "pairings.html",
    "events:bracket": "bracket.html",
    "events:cross_table": "cross-table.html",
    "events:matches": "matches.html",
    "events:charts": "charts.html",
    "events:player": "players/{badge}.html",
    "events:tiebreaks": "tiebreaks/{badge}.html",
    "events:match": "matches/{number}.html",
    "events:picture": "{what}.{kind}",
    "series:standings": "index.html",
    "series:member": "members/{badge}.html",
    "series:picture": "podium.{kind}",
    "series:download": "standings.{kind}",
}
# Searching, sorting and following a player would each multiply the pages.
PARAMETERS = {"stage", "round", "by", "page", "headings"}
SAME_AS_NONE = {("page", "1"), ("by", "name")}

# Beyond this, these pages would take minutes. The results are still in the list and on the cards.
MOST_MATCHES_IN_DETAIL = 2_000
DETAILS = {"events:match", "events:tiebreaks"}


@dataclass(frozen=True)
class SitePage:
    file: str
    subject: Event | Series = field(compare=False)
    path: str = field(compare=False)
    query: str = field(compare=False)
    route: ResolverMatch = field(compare=False)


class Site:
    """Of one event, or of a series and its listed events. `address` is where it will be hosted."""

    def __init__(self, subject: Event | Series, address: str = "") -> None:
        self.subject, self.address = subject, _checked(address)
        self.series = subject if isinstance(subject, Series) else None
        events = [subject] if isinstance(subject, Event) else _listed(subject)
        self.events = {event.slug: event for event in events}
        self.made_at: datetime = timezone.now()
        self._too_large = {e.slug for e in events if e.matches.count() > MOST_MATCHES_IN_DETAIL}

    @classmethod
    def of(cls, request: HttpRequest) -> Self | None:
        return getattr(request, "published", None)

    @property
    def key(self) -> str:
        return f"{'series' if self.series else 'event'} {self.subject.slug}"

    @property
    def starting_points(self) -> list[str]:
        """No page need link to the pictures that link previews show."""
        subjects = dict.fromkeys([self.subject, *self.events.values()])
        return [self.subject.get_absolute_url(), *map(preview_picture, subjects)]

    def zone_of(self, page: SitePage) -> tzinfo:
        """A series has no zone of its own, so it takes that of its latest event."""
        if isinstance(page.subject, Event):
            return page.subject.zone
        latest = next(reversed(self.events.values()), None)
        return latest.zone if latest else timezone.get_default_timezone()

    def page_at(self, address: str) -> SitePage | None:
        """The site's page for an address on the server, if it has one."""
        parts = urlsplit(address)
        route = None if parts.netloc else _resolved(parts.path)
        query = sorted(set(parse_qsl(parts.query)) - SAME_AS_NONE)
        if route is None or route.view_name not in FILES or dict(query).keys() - PARAMETERS:
            return None
        slug, is_of_event = route.kwargs["slug"], route.namespace == "events"
        subject = self.events.get(slug) if is_of_event else self.series
        if subject is None or subject.slug != slug:
            return None
        if route.view_name in DETAILS and slug in self._too_large:
            return None
        stem, ending = FILES[route.view_name].format(**route.kwargs).split(".")
        if ending == "html":
            stem += "".join(f"-{key}-{value}" for key, value in query)
        # Never the bare slug: Windows cannot have a folder called "con".
        folder = f"event-{slug}/" if is_of_event and self.series else ""
        return SitePage(f"{folder}{stem}.{ending}", subject, parts.path, urlencode(query), route)


def preview_picture(subject: Event | Series) -> str:
    if isinstance(subject, Event):
        return reverse("events:picture", args=[subject.slug, "podium", "png"])
    return reverse("series:picture", args=[subject.slug, "png"])


@lru_cache(maxsize=8_192)
def _resolved(path: str) -> ResolverMatch | None:
    try:
        return resolve(path)
    except Resolver404:
        return None


def _listed(series: Series) -> list[Event]:
    return [event for event in in_order_played(series) if not event.unlisted]


def _checked(address: str) -> str:
    if not (address := address.strip()):
        return ""

    try:
        URLValidator(["http", "https"])(address)
    except ValidationError:
        is_a_folder = False
    else:
        is_a_folder = "?" not in address and "#" not in address
    if not is_a_folder:
        problem = _(
            '"%s" is not the address of a site. Write it like https://example.org/results/.'
        )
        raise Refused(problem % address[:80])
    return address.removesuffix("index.html").rstrip("/") + "/"
