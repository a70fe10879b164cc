"""What the big screen shows, cut into slides that each fit it, and the order to show them in."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.display.queries.bracket import Drawing, draw_bracket
from tournaments.display.queries.live import live_standings
from tournaments.display.queries.pairings import Pairings
from tournaments.display.queries.standings import StandingRow, as_shown, champions
from tournaments.formats.brackets.layout import Fit
from tournaments.formats.history import Status
from tournaments.models import Event
from tournaments.shared.queries.matches import with_players
from tournaments.shared.queries.stages import StagePage, has_page

ROWS_A_SLIDE, RECENT_RESULTS = 10, 8
BRACKET_FIT = Fit(rows=4, columns=2)
BRACKET_NAME_WIDTH = 16  # Fewer letters fit a box, since screen.css sets them larger.
# A long list gives way after this many slides, so that it cannot hold up everything else.
LONGEST_RUN = 5


@dataclass(frozen=True)
class Slide:
    kind: str
    number: int
    of: int
    title: str
    items: Sequence[Any]

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.number}"

    @property
    def template(self) -> str:
        return f"tournaments/display/slides/{self.kind}.html"


class _Hall:
    """Reads each thing once, and only if a slide asks for it."""

    def __init__(self, event: Event) -> None:
        self.event, self.stage = event, event.stage

    @cached_property
    def standings(self) -> list[StandingRow]:
        board = live_standings(self.event)
        return as_shown(board.rows, board.outline)

    @cached_property
    def pairings(self) -> Pairings:
        return Pairings(self.stage)


Contents = Iterator[tuple[str, Sequence[Any]]]  # Each slide's title and items.


def _champions(hall: _Hall) -> Contents:
    crowned = champions(hall.standings) if hall.event.finished else []
    yield from _in_slides(_("Joint champion") if crowned[1:] else _("Champion"), crowned, 1)


def _announcements(hall: _Hall) -> Contents:
    yield from _in_slides(_("Announcement"), list(hall.event.announcements.all()), 1)


def _standings(hall: _Hall) -> Contents:
    title = _("Final standings") if hall.event.finished else _("Standings")
    yield from _in_slides(title, hall.standings)


def _pairings(hall: _Hall) -> Contents:
    if has_page(hall.stage, StagePage.PAIRINGS) and not hall.event.finished:
        number = hall.pairings.current_round
        yield from _in_slides(hall.pairings.title(number), hall.pairings.by_name(number))


def _bracket(hall: _Hall) -> Contents:
    if has_page(hall.stage, StagePage.BRACKET):
        parts = draw_bracket(hall.pairings, fit=BRACKET_FIT, name_width=BRACKET_NAME_WIDTH)
        yield from ((part.title, [part]) for part in parts if _has_players(part))


def _clock(hall: _Hall) -> Contents:
    if hall.event.finished:
        return
    if hall.stage.seconds_left is not None:
        yield _("Time left"), [hall.stage]
    elif hall.event.ends_at:
        yield _("Time left"), []


def _results(hall: _Hall) -> Contents:
    played = hall.event.matches.filter(status=Status.CONFIRMED, played_at__isnull=False)
    latest = with_players(played).select_related("stage").order_by("-played_at", "-number")
    yield from _in_slides(_("Recent results"), list(latest[:RECENT_RESULTS]))


def _join(hall: _Hall) -> Contents:
    is_open = hall.event.self_join and not hall.event.finished
    yield _("Join the brawl") if is_open else _("Follow on your phone"), []


# Each kind of slide, in order: its name at the desk, and what fills it.
KINDS: dict[str, tuple[str, Callable[[_Hall], Contents]]] = {
    "champion": (gettext_noop("Champion"), _champions),
    "announcements": (gettext_noop("Announcements"), _announcements),
    "standings": (gettext_noop("Standings"), _standings),
    "pairings": (gettext_noop("Pairings"), _pairings),
    "bracket": (gettext_noop("Bracket"), _bracket),
    "clock": (gettext_noop("Clock"), _clock),
    "results": (gettext_noop("Recent results"), _results),
    "join": (gettext_noop("Join code"), _join),
}


def slides_of(event: Event, wanted: Collection[str] = ()) -> list[Slide]:
    """Those of the wanted kinds, or of all. With nothing else to show, the join code."""
    hall, slides = _Hall(event), []
    for kind, (_name, fill) in KINDS.items():
        if kind in wanted or not wanted:
            contents = list(fill(hall))
            slides += [Slide(kind, n, len(contents), *each) for n, each in enumerate(contents, 1)]
    # Standings go last while nobody leads, as in a bracket or before the first result.
    slides.sort(key=lambda slide: slide.kind == "standings" and hall.standings[0].rank is None)
    return slides or slides_of(event, ["join"])


def running_order(slides: list[Slide]) -> list[Slide]:
    """Laps of every kind, each lap with the next run of any long list, until all have shown."""
    kinds = [_cut(list(group), LONGEST_RUN) for _kind, group in groupby(slides, lambda s: s.kind)]
    laps = range(max(map(len, kinds)))
    return [slide for lap in laps for runs in kinds for slide in runs[lap % len(runs)]]


def _in_slides(title: str, items: Sequence[Any], size: int = ROWS_A_SLIDE) -> Contents:
    return ((title, part) for part in _cut(items, size))


def _cut(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _has_players(part: Drawing) -> bool:
    boxes = (box for column in part.columns for box in column.boxes)
    return any(line.corner.entry for box in boxes for line in box.lines)
