from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils.timezone import now

from tournaments.models.events import Event, Membership

GOOD_FOR = timedelta(days=7)


class Invitation(models.Model):
    """A link that makes one person staff of one event. Only its digest is kept."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=12, choices=Membership.Role.choices)
    note = models.CharField(max_length=80, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    invited_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.CASCADE, related_name="+"
    )
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["expires_at"]

    def __str__(self) -> str:
        return self.note or self.role

    @property
    def expired(self) -> bool:
        return self.expires_at <= now()
