from django.db import models
from django.utils.timezone import now

from tournaments.models.events import Event

MAX_ANNOUNCEMENT_LENGTH = 200


class Announcement(models.Model):
    """A few words from the desk, on the big screen and the public page until taken down."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="announcements")
    text = models.CharField(max_length=MAX_ANNOUNCEMENT_LENGTH)
    created_at = models.DateTimeField(default=now)

    class Meta:
        ordering = ["-created_at", "-pk"]

    def __str__(self) -> str:
        return self.text
