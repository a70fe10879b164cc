from math import ceil
from typing import Any, Self

from django.db import models
from django.utils import timezone

from tournaments.formats import FORMATS
from tournaments.formats.base import Format
from tournaments.formats.history import Entrant
from tournaments.formats.paired import PairedFormat
from tournaments.models.entries import Entry
from tournaments.models.events import Event


class Stage(models.Model):
    """A part of an event that is played under one format."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField(default=1)
    format = models.CharField(max_length=30)
    chosen_settings = models.JSONField(default=dict)
    started_at = models.DateTimeField(null=True, blank=True)
    # How many come through from the stage before. Without a number, everyone does.
    cut = models.PositiveIntegerField(null=True, blank=True)
    state = models.JSONField(default=dict)  # The format's own, as for the size of a bracket.
    # A round that only the desk can see yet. Its players are badge numbers.
    draft = models.JSONField(null=True, blank=True)
    # The round clock has an end while it runs, and seconds left while it is paused.
    clock_ends_at = models.DateTimeField(null=True, blank=True)
    clock_seconds_left = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="one_stage_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.format}"

    @property
    def rules(self) -> Format:
        return FORMATS[self.format]

    @property
    def paired_rules(self) -> PairedFormat:
        """For code that is reached only in a paired stage."""
        if not isinstance(self.rules, PairedFormat):
            raise TypeError(f"{self.format} is not a paired format")
        return self.rules

    @property
    def settings(self) -> dict[str, Any]:
        return self.rules.with_defaults(self.chosen_settings)

    @property
    def started(self) -> bool:
        return self.started_at is not None

    @property
    def seconds_left(self) -> int | None:
        """On the round clock, if there is one."""
        if self.clock_ends_at is None:
            return self.clock_seconds_left
        return max(0, ceil((self.clock_ends_at - timezone.now()).total_seconds()))

    @property
    def time_left(self) -> str:
        minutes, seconds = divmod(self.seconds_left or 0, 60)
        return f"{minutes}:{seconds:02}"


class Participant(models.Model):
    """An entry's place in a stage. A stage that has none is open to the whole roster."""

    stage = models.ForeignKey(Stage, on_delete=models.CASCADE, related_name="participants")
    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="participations")
    seed = models.PositiveIntegerField()
    group = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["seed"]
        constraints = [models.UniqueConstraint(fields=["stage", "entry"], name="one_place_a_stage")]

    def __str__(self) -> str:
        return f"seed {self.seed}"

    @classmethod
    def for_entrant(cls, stage: Stage, entry_id: int, entrant: Entrant) -> Self:
        return cls(
            stage_id=stage.pk,
            entry_id=entry_id,
            seed=entrant.seed or 0,
            group=entrant.group,
        )
