"""A kind of sheet, how what it lists is dealt into pages, and the size of its type."""

import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from tournaments.display.queries.pairings import Pairings
from tournaments.models import Entry, Event, Stage
from tournaments.paper.wifi import Wifi
from tournaments.shared.forms import EVERYTHING, Ranges


@dataclass(frozen=True)
class Job:
    """What the desk asked for."""

    event: Event
    site: str  # The address that printed links start with.
    stage: Stage
    badges: Ranges = EVERYTHING
    round: int | None = None
    copies: int = 1
    wifi: Wifi | None = None

    @cached_property
    def entries(self) -> list[Entry]:
        """Players who have left are printed only when their badges are asked for."""
        entries = self.event.entries.select_related("member__series")
        if self.badges == EVERYTHING:
            return list(entries.filter(status=Entry.Status.ACTIVE))
        if found := [entry for entry in entries if entry.badge in self.badges]:
            return found
        raise Refused(_("Nobody in this event has a badge numbered %s.") % self.badges)

    @cached_property
    def pairings(self) -> Pairings:
        return Pairings(self.stage)

    @property
    def chosen_round(self) -> int | None:
        """None in a bracket, where whatever is in play is printed."""
        if self.round is None or not self.pairings.rounds:
            return self.pairings.current_round
        if self.round not in self.pairings.rounds:
            raise Refused(_("Round %d has not been paired yet.") % self.round)
        return self.round

    @property
    def round_title(self) -> str:
        return self.pairings.title(self.chosen_round)


@dataclass(frozen=True)
class Page:
    number: int
    of: int
    items: Sequence[Any]


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """Its template, `print/sheets/<id>.html`, draws the `page.items` of one page.

    Mark `name`, `summary` and `when_empty` with `gettext_noop`.
    """

    id: str
    name: str
    summary: str
    when_empty: str = ""
    items: Callable[[Job], Sequence[Any]]
    per_page: int = 1
    context: Callable[[Job], Mapping[str, Any]] = field(default=lambda job: {})
    suits: Callable[[Stage], bool] = field(default=lambda stage: True)
    asks: tuple[str, ...] = ()  # Fields of PrintForm.
    drawn_like: str = ""  # The id of another sheet, whose template it shares.
    landscape: bool = False
    numbered: bool = True
    prints_address: bool = False
    private: bool = False  # For organizers alone.

    @property
    def template(self) -> str:
        return f"tournaments/paper/sheets/{self.drawn_like or self.id}.html"

    def pages(self, job: Job, wanted: Ranges = EVERYTHING) -> list[Page]:
        return self.deal(self.items(job), wanted)

    def deal(self, items: Sequence[Any], wanted: Ranges = EVERYTHING) -> list[Page]:
        """Each keeps the number that it has in the whole run, so that a reprint slots in."""
        starts = range(0, len(items), self.per_page)
        pages = [
            Page(number, len(starts), items[start : start + self.per_page])
            for number, start in enumerate(starts, 1)
            if number in wanted
        ]
        if items and not pages:
            details = {"wanted": wanted, "last": len(starts)}
            raise Refused(_("There is no page %(wanted)s. The last is page %(last)d.") % details)
        return pages


# The longest text, in ems, that each step in print.css has room for, with slack for wrapping.
_ROOM = (7, 9.5, 15, 32, 62, 105)


def fit_step(text: str) -> int:
    """From 0 for the largest type to 6 for the smallest."""
    return bisect_left(_ROOM, sum(map(_width, text)))


def _width(letter: str) -> float:
    """A generous guess, in ems of bold type."""
    category = unicodedata.category(letter)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So":
        return 1.3
    if unicodedata.east_asian_width(letter) in ("W", "F") or letter in "MWmw@%":
        return 1.05
    if letter in " fijlrtI.,'’-":
        return 0.38
    return 0.6 if letter.isascii() and not letter.isupper() else 0.78
