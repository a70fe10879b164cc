"""What lets a script act for a member of staff."""

from django.conf import settings
from django.db import models
from django.utils.timezone import now

from tournaments.models.events import Event


class StaffToken(models.Model):
    """It has no role of its own: each request asks for its owner's. Only its digest is kept."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="staff_tokens"
    )
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=now)
    wrote_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class StaffReceipt(models.Model):
    """The first answer to a script's request, kept for when it is sent again."""

    token = models.ForeignKey(StaffToken, on_delete=models.CASCADE, related_name="receipts")
    event = models.ForeignKey(
        Event, null=True, blank=True, on_delete=models.CASCADE, related_name="staff_receipts"
    )
    key = models.CharField(max_length=64)
    address = models.CharField(max_length=64)  # A digest, like the key.
    status = models.PositiveSmallIntegerField()
    # Blanked when one of the event's players is anonymized or removed, since it may name them.
    answer = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["token", "key"], name="one_staff_receipt_a_key")
        ]

    def __str__(self) -> str:
        return self.key
