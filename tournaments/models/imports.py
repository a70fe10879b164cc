"""What this server remembers of imports. Neither goes in an export, as both hold its own keys."""

from django.conf import settings
from django.db import models
from django.utils.timezone import now

from tournaments.models.events import Event
from tournaments.models.series import Series


class Import(models.Model):
    """What one import did to an event or a series, so that it can be undone."""

    event = models.ForeignKey(
        Event, null=True, blank=True, on_delete=models.CASCADE, related_name="imports"
    )
    series = models.ForeignKey(
        Series, null=True, blank=True, on_delete=models.CASCADE, related_name="imports"
    )
    kind = models.CharField(max_length=10)
    summary = models.CharField(max_length=200)
    done = models.JSONField()  # In the terms of the importer of this kind.
    created_at = models.DateTimeField(default=now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.summary


class ColumnChoice(models.Model):
    """Which column somebody said was which, in a file with these headings."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="column_choices"
    )
    kind = models.CharField(max_length=10)
    headings = models.JSONField()
    columns = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"columns of {self.kind}"
