"""What an event remembers having been told."""

from django.db import models
from django.utils.timezone import now
from django.utils.translation import gettext

from tournaments.models.entries import Entry
from tournaments.models.events import Event


class LogEntry(models.Model):
    """Players are referred to and never named, so that anonymizing one leaves no trace here."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="log")
    version = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=now)
    # An untranslated sentence with placeholders, which `details` fills when it is read.
    message = models.TextField()
    details = models.JSONField(default=dict)
    by_staff = models.CharField(max_length=150, blank=True)
    by_entry = models.ForeignKey(
        Entry, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    entry = models.ForeignKey(
        Entry, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    match_number = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["-version"]
        verbose_name_plural = "log entries"
        constraints = [
            models.UniqueConstraint(fields=["event", "version"], name="one_log_entry_a_version")
        ]

    def __str__(self) -> str:
        details: dict[str, object] = self.details
        return gettext(self.message) % details


class Receipt(models.Model):
    """The first answer to a request, kept for when it is sent again. The desk's have no entry."""

    entry = models.ForeignKey(
        Entry, null=True, blank=True, on_delete=models.CASCADE, related_name="receipts"
    )
    key = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField()
    answer = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "key"], name="one_receipt_a_key"),
            models.UniqueConstraint(
                fields=["key"], condition=models.Q(entry=None), name="one_desk_receipt_a_key"
            ),
        ]

    def __str__(self) -> str:
        return self.key


class ImportedFile(models.Model):
    """A file that the event has had, known by its rows and not by how it was saved."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="imported_files")
    digest = models.CharField(max_length=64)
    sheet = models.JSONField(default=dict, blank=True)  # Its rows: see imports/repeats.py.
    created_at = models.DateTimeField(default=now)

    def __str__(self) -> str:
        return self.digest
