"""Those who have asked for a place, and have none yet."""

from django.db import models
from django.urls import reverse
from django.utils.timezone import now

from tournaments.models.events import Event
from tournaments.models.series import Member
from tournaments.names import MAX_NAME_LENGTH


class SignUp(models.Model):
    """It is no entry, so nothing that pairs, ranks or prints has to leave it out.

    Given a place, it becomes an entry with the same token. The oldest is first in line.
    """

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="sign_ups")
    # Who they are in a series, if their pass said so.
    member = models.ForeignKey(
        Member, null=True, blank=True, on_delete=models.SET_NULL, related_name="sign_ups"
    )
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    fighter_name = models.CharField(max_length=80, blank=True)
    token = models.CharField(max_length=64)
    approved = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["event", "token"], name="one_sign_up_a_token")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return reverse("card:waiting", args=[self.event.slug, self.token])
