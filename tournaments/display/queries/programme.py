"""What is on now, what is coming and what is over."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from tournaments.models import Entry, Event
from tournaments.results.queries import with_player_counts
from tournaments.shared.queries.places import is_ahead


@dataclass
class Programme:
    now: list[Event] = field(default_factory=list)
    coming: list[Event] = field(default_factory=list)
    over: list[Event] = field(default_factory=list)


def listed(events: QuerySet[Event]) -> list[Event]:
    """With what their cards on a page show."""
    return list(with_player_counts(events.filter(unlisted=False).select_related("series")))


def is_over(event: Event) -> bool:
    """Finished, or forgotten: a cut is played after the hours, but nothing else is."""
    deadline = event.hand_in_deadline
    is_late = deadline is not None and deadline < timezone.now()
    return event.finished or (is_late and event.stage.number == 1)


def programme_of(events: Iterable[Event]) -> Programme:
    found = Programme()
    for event in events:
        part = found.over if is_over(event) else found.coming if is_ahead(event) else found.now
        part.append(event)
    found.coming.sort(key=lambda each: (each.is_demo, not each.starts_at, _start(each)))
    found.over.sort(key=lambda each: (not each.is_demo, _end(each)), reverse=True)
    return found


def _start(event: Event) -> datetime:
    return event.starts_at or event.created_at


def _end(event: Event) -> datetime:
    return event.finished_at or event.ends_at or _start(event)


def cards_of(badges: Mapping[int, int | None]) -> list[tuple[Event, Entry | None]]:
    """A phone's events, those that are over last. With no entry, it signed up and had to wait."""
    if not badges:
        return []
    events = Event.objects.prefetch_related("stages").in_bulk(badges)
    held = Entry.objects.filter(event__in=badges, badge__in=set(badges.values()) - {None})
    entries = {each.event_id: each for each in held if badges[each.event_id] == each.badge}
    cards = [
        (events[key], entries.get(key))
        for key, badge in badges.items()
        if key in entries or (badge is None and key in events and not is_over(events[key]))
    ]
    return sorted(cards, key=lambda card: (is_over(card[0]), is_ahead(card[0])))
