"""Whether anybody may be playing, so that the laptop stays awake."""

from datetime import timedelta

from django.utils import timezone

from tournaments.models import Event

QUIET_FOR = timedelta(hours=6)  # After which an event that nobody finished is taken to be over.


def is_an_event_running() -> bool:
    """Within its hours, or else lately changed."""
    now = timezone.now()
    for event in Event.objects.filter(finished_at=None, is_demo=False):
        start, end = event.starts_at, event.hand_in_deadline
        if start and end and start <= now <= end:
            return True
        latest = event.log.values_list("created_at", flat=True).first()
        if latest and now - latest < QUIET_FOR:
            return True
    return False
