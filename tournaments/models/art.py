from django.db import models
from django.urls import reverse

from tournaments.models.entries import Entry
from tournaments.models.events import Event


class Art(models.Model):
    """A picture for badges: one player's, or that of all who use a fighter in this event.

    It lives in the database, so that a backup is whole.
    """

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="art")
    entry = models.OneToOneField(
        Entry, null=True, blank=True, on_delete=models.CASCADE, related_name="art"
    )
    fighter_name = models.CharField(max_length=80, blank=True)
    jpeg = models.BinaryField()

    class Meta:
        verbose_name_plural = "art"
        constraints = [
            models.UniqueConstraint(
                fields=["event", "fighter_name"],
                condition=models.Q(entry__isnull=True),
                name="one_picture_a_fighter",
            ),
            models.CheckConstraint(
                condition=models.Q(entry__isnull=False, fighter_name="")
                | (models.Q(entry__isnull=True) & ~models.Q(fighter_name="")),
                name="art_of_a_player_or_a_fighter",
            ),
        ]

    def __str__(self) -> str:
        return str(self.entry or self.fighter_name)

    def get_absolute_url(self) -> str:
        return reverse("desk:picture", args=[self.event.slug, self.pk])
