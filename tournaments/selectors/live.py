"""Each event's latest board, which all of its pages and cards share.

A busy free-for-all has a new version many times a second, and nearly all of them differ in one
match. So its board follows the results, and is read whole only after some other kind of change.
"""

import threading
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from django.db.models import Max

from tournaments.formats.free_for_all import FreeForAll
from tournaments.models import Event, Match, Result
from tournaments.selectors.board import Board
from tournaments.selectors.history import meetings_of

EVENTS_KEPT = 16
MOST_CHANGES_FOLLOWED = 200


@dataclass(frozen=True)
class _Reading:
    """A board, and how far through the event's writes it is known to go."""

    board: Board
    stamp: str
    version: int
    logged_at: datetime | None  # Tells this version from one with the same number after a restore.
    last_result: int


@dataclass
class _Follower:
    turn: threading.Lock = field(default_factory=threading.Lock)
    reading: _Reading | None = None


def live_board(event: Event) -> Board:
    """For showing only, at this event's version or a later one. A write must read for itself."""
    follower = _follower(event.pk)
    with follower.turn:
        known = follower.reading
        if known is None or known.stamp != event.stamp:
            known = follower.reading = (known and _follow(event, known)) or _read_whole(event)
        return known.board


def forget_boards() -> None:
    _follower.cache_clear()


@lru_cache(maxsize=EVENTS_KEPT)
def _follower(event_id: int) -> _Follower:
    return _Follower()


def _read_whole(event: Event) -> _Reading:
    # The marks come first: a result that lands in between is then read twice, and never missed.
    logged_at = event.log.filter(version=event.version).values_list("created_at", flat=True).first()
    last = Result.objects.filter(match__event=event).aggregate(last=Max("pk"))["last"] or 0
    return _Reading(Board.load(event), event.stamp, event.version, logged_at, last)


def _follow(event: Event, known: _Reading) -> _Reading | None:
    """None unless `known` is of this same history, and only results have changed since."""
    since = event.log.filter(version__gte=known.version).order_by("version")
    lines = list(since.values_list("version", "created_at", "match_number")[:MOST_CHANGES_FOLLOWED])
    if not lines or lines[0][:2] != (known.version, known.logged_at):
        return None
    if event.version < known.version:
        return known

    rules = event.stage.rules
    news = [line for line in lines if known.version < line[0] <= event.version]
    only_results = news and news[-1][0] == event.version and all(match for *_, match in news)
    if not (only_results and isinstance(rules, FreeForAll) and event.stage.number == 1):
        return None
    # An event's writes take turns, so its results' keys rise in the order that they commit.
    added = Result.objects.filter(pk__gt=known.last_result, match__event=event).order_by()
    results = dict(added.values_list("pk", "match_id")[:MOST_CHANGES_FOLLOWED])
    if len(results) == MOST_CHANGES_FOLLOWED:
        return None
    board = known.board.after(meetings_of(Match.objects.filter(pk__in=results.values())), rules)
    last = max(results, default=known.last_result)
    return _Reading(board, event.stamp, event.version, news[-1][1], last)
