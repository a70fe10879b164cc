"""Who may have a place in an event, and who must wait for one."""

from django.utils import timezone

from tournaments.models import Entry, Event
from tournaments.shared.queries.events import closed_to_players


def places_left(event: Event) -> int | None:
    """None with no limit. Below 0 if the desk has gone over it. Dropping out frees a place."""
    if event.max_players is None:
        return None
    return event.max_players - event.entries.exclude(status=Entry.Status.DROPPED).count()


def is_full(event: Event) -> bool:
    left = places_left(event)
    return left is not None and left <= 0


def list_moves(event: Event) -> bool:
    """Pairing stops it, or somebody who gave up and went home would be given a table."""
    is_paired = event.stage.rules.paired and event.stage.started
    return not (event.finished or is_paired or closed_to_players(event))


def must_wait(event: Event) -> bool:
    """Whether somebody who joins now goes on the list."""
    if event.approve_sign_ups or is_full(event):
        return True
    return event.max_players is not None and not list_moves(event) and event.sign_ups.exists()


def is_ahead(event: Event) -> bool:
    """Whether play is still to come."""
    if event.finished:
        return False
    if event.stage.rules.paired:
        return not event.stage.started
    return bool(event.starts_at and event.starts_at > timezone.now())


def may_withdraw(entry: Entry) -> bool:
    """Somebody who signed up ahead can leave no trace, where others drop out."""
    event = entry.event
    took_sign_ups = event.max_players or event.approve_sign_ups or event.starts_at
    if not (took_sign_ups and entry.active and is_ahead(event)):
        return False
    return not (entry.seats.exists() or entry.participations.exists())
