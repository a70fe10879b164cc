"""An honour that the organizer gives by hand. Those that follow from results are not stored."""

from django.db import models

from tournaments.models.entries import Entry

MAX_TITLE_LENGTH = 60


class Award(models.Model):
    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="awards")
    title = models.CharField(max_length=MAX_TITLE_LENGTH)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title
