"""A study that somebody asked for from a page. Any server can show it or cancel it."""

import secrets
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

SILENCE_ALLOWED = timedelta(seconds=90)  # Longer than a write may wait for the database.


def new_run_code() -> str:
    return secrets.token_urlsafe(12)


class LabRun(models.Model):
    class State(models.TextChoices):
        RUNNING = "running", _("Running")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")
        OUT_OF_TIME = "out_of_time", _("Out of time")
        FAILED = "failed", _("Interrupted")

    code = models.SlugField(unique=True, default=new_run_code)
    kind = models.SlugField(db_index=False)
    question = models.CharField(max_length=64, db_index=True)  # A digest of the study.
    asked = models.JSONField(default=dict)  # The form as it was sent, to fill it in again.
    state = models.CharField(max_length=12, choices=State.choices, default=State.RUNNING)
    # A running study holds one of a few benches, so the database itself limits how many run.
    bench = models.PositiveSmallIntegerField(null=True, blank=True, unique=True)
    percent_done = models.PositiveSmallIntegerField(default=0)
    minutes_allowed = models.PositiveSmallIntegerField()
    report = models.JSONField(null=True, blank=True)
    refusal = models.TextField(blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    heard_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("lab:run", args=[self.code])

    @property
    def is_running(self) -> bool:
        """A run whose server has stopped is still marked as running, but falls silent."""
        return self.state == self.State.RUNNING and timezone.now() - self.heard_at < SILENCE_ALLOWED
