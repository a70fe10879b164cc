"""Whether an event came back from a copy, and may lack what happened after that was taken."""

from datetime import datetime

from django.utils.translation import gettext_noop

from brawlboard.models import ServerValue
from tournaments.models import Event

CAUGHT_UP = gettext_noop("Caught up after a restore")


def restore_note_name(event: Event) -> str:
    return f"{ServerValue.RESTORED_AT}/{event.pk}"


def restored_up_to(event: Event) -> datetime | None:
    """The time of the copy's last change, until an organizer says that they have caught up."""
    notes = ServerValue.objects.filter(name__in=[ServerValue.RESTORED_AT, restore_note_name(event)])
    restored_at = max((datetime.fromisoformat(note.value) for note in notes), default=None)
    if not restored_at or event.log.filter(message=CAUGHT_UP, created_at__gt=restored_at).exists():
        return None
    last_change = event.log.filter(created_at__lte=restored_at).first()
    return last_change.created_at if last_change else None
