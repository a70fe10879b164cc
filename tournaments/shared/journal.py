"""The frame of every write: lock the event, read again, check, write, log."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, TypeAlias

from django.db import connection, transaction
from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict, NotFound
from brawlboard.core.rows import only
from brawlboard.core.turns import turn_to_write
from tournaments.codes import new_token
from tournaments.models import Entry, Event, Match
from tournaments.shared.consequences import noting

if TYPE_CHECKING:
    from django.contrib.auth.models import User


# A member of staff, a player, or None for the command line and the rules themselves.
Actor: TypeAlias = "User | Entry | None"

_held: ContextVar[frozenset[int]] = ContextVar("locked events", default=frozenset())


class Stale(Conflict):
    """An edit of something that somebody else has changed since it was shown."""


@contextmanager
def changing(event: Event, *, even_if_finished: bool = False) -> Iterator[Event]:
    """Yields the event as it now stands, with other writers waiting. It may be nested.

    PostgreSQL locks the row. SQLite's IMMEDIATE transaction has locked the whole file already.
    """
    with noting(), turn_to_write(), transaction.atomic():
        current = only(Event.objects.select_for_update().filter(pk=event.pk))
        if current is None:
            raise NotFound(_("%s has been deleted.") % event.name)
        if current.finished and not even_if_finished:
            raise Conflict(_("%s is finished. An organizer can reopen it.") % current.name)
        held = _held.set(_held.get() | {current.pk})
        try:
            yield current
        finally:
            _held.reset(held)


def assert_locked(event_key: int) -> None:
    assert event_key in _held.get(), "Only call this inside `changing(event)`."


@contextmanager
def locked(event: Event) -> Iterator[None]:
    """The lock alone, for work around a service that reads the event for itself."""
    with turn_to_write(), transaction.atomic():
        if connection.features.has_select_for_update:
            Event.objects.select_for_update().filter(pk=event.pk).exists()
        yield


def write_log(
    event: Event,
    message: str,
    *,
    by: Actor,
    entry: Entry | None = None,
    match: Match | None = None,
    desk_only: bool = False,
    **details: object,
) -> None:
    """Log a change and bump the event's version. Mark `message` with `gettext_noop`.

    One that is `desk_only` leaves the stamp, so that no card or public page hears of it.
    """
    stamped = {} if desk_only else {"stamp": new_token()}
    event.version, event.stamp = event.version + 1, stamped.get("stamp", event.stamp)
    row = Event.objects.filter(pk=event.pk, version=event.version - 1)
    if not row.update(version=event.version, **stamped):
        # A nested service has written since, with its own copy of the event.
        row = Event.objects.filter(pk=event.pk)
        event.version = row.values_list("version", flat=True).get() + 1
        row.update(version=event.version, **stamped)
    event.log.create(
        version=event.version,
        message=message,
        details=details,
        by_staff="" if by is None or isinstance(by, Entry) else by.get_username(),
        by_entry=by if isinstance(by, Entry) else None,
        entry=entry,
        match_number=match.number if match else None,
    )


@contextmanager
def changing_entry(entry: Entry, *, even_if_finished: bool = False) -> Iterator[Entry]:
    """Like `changing`, and yields the entry as it now stands."""
    with changing(entry.event, even_if_finished=even_if_finished) as event:
        current = only(event.entries.filter(pk=entry.pk))
        if current is None:
            raise NotFound(_("%s has been removed from the event.") % entry)
        yield current
