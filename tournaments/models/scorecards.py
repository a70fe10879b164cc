from django.db import models

from tournaments.formats.outcome import Outcome, read_outcome
from tournaments.models.entries import Entry
from tournaments.models.events import Stage
from tournaments.models.matches import Match


class Scorecard(models.Model):
    """A player's paper card, as it was handed in. The one on their phone is made from results."""

    stage = models.ForeignKey(Stage, on_delete=models.CASCADE, related_name="scorecards")
    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="scorecards")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stage", "entry"], name="one_card_a_stage")]

    def __str__(self) -> str:
        return f"card of {self.entry}"


class CardLine(models.Model):
    """One row of a paper card, as its owner saw it, and the match that it turned out to be."""

    card = models.ForeignKey(Scorecard, on_delete=models.CASCADE, related_name="lines")
    opponent = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="+")
    meeting = models.PositiveSmallIntegerField(null=True, blank=True)
    result = models.CharField(max_length=220)
    scores = models.TextField(blank=True)
    depth = models.CharField(max_length=10, blank=True)
    played_at = models.DateTimeField(null=True, blank=True)
    match = models.ForeignKey(
        Match, null=True, blank=True, on_delete=models.SET_NULL, related_name="card_lines"
    )
    # The number of a match that a player called a new meeting when this line was already in.
    older_than = models.PositiveIntegerField(null=True, blank=True)

    typed = 0  # Its place among the lines now being entered. Not stored.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.result} against {self.opponent}"

    @property
    def outcome(self) -> Outcome:
        return read_outcome(self.result)
