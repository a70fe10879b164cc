from datetime import datetime, timedelta
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.timezone import now
from django.utils.translation import gettext_lazy as _

from fighters.models import Fighter
from tournaments.codes import new_token

if TYPE_CHECKING:
    from tournaments.models import Entry
    from tournaments.models.stages import Stage

DEFAULT_HAND_IN = timedelta(hours=1)


class Event(models.Model):
    """One roster and its stages. `tournaments.event_options` explains each setting."""

    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=120)
    seed = models.BigIntegerField()
    is_demo = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=now)
    finished_at = models.DateTimeField(null=True, blank=True)

    timezone = models.CharField(max_length=64, default="UTC")
    starts_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)
    hand_in_by = models.DateTimeField(null=True, blank=True)
    prize = models.CharField(max_length=200, blank=True)
    legal_only = models.BooleanField(default=True)
    self_join = models.BooleanField(default=False)
    confirmation = models.CharField(max_length=12, default="opponent")
    required_check = models.CharField(max_length=12, default="sequence")

    version = models.PositiveIntegerField(default=0)
    # Caches key on this and not on the version, whose numbers come round again after a restore.
    stamp = models.CharField(max_length=32, default=new_token)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("events:standings", args=[self.slug])

    @property
    def finished(self) -> bool:
        return self.finished_at is not None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def hours_long(self) -> float | None:
        """In real hours, which the clock times hide when the clocks change."""
        if self.starts_at and self.ends_at:
            return (self.ends_at.timestamp() - self.starts_at.timestamp()) / 3600
        return None

    @property
    def hand_in_deadline(self) -> datetime | None:
        return self.hand_in_by or (self.ends_at + DEFAULT_HAND_IN if self.ends_at else None)

    @cached_property
    def stage(self) -> "Stage":
        """The stage being played: the last one to have started, or else the first."""
        stages = list(self.stages.all())
        return next((stage for stage in reversed(stages) if stage.started), stages[0])

    def label(self, entry: "Entry") -> str:
        """The name, with the badge number where it takes that to tell two people apart."""
        return str(entry) if entry.key in self._shared_names else entry.name

    @cached_property
    def _shared_names(self) -> set[str]:
        counted = self.entries.order_by().values("key").annotate(holders=models.Count("pk"))
        return set(counted.filter(holders__gt=1).values_list("key", flat=True))


class FighterRule(models.Model):
    """A line of an event's allow or ban list."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="fighter_rules")
    fighter = models.ForeignKey(Fighter, on_delete=models.CASCADE, related_name="+")
    allowed = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "fighter"], name="one_rule_a_fighter")
        ]

    def __str__(self) -> str:
        return f"{'allow' if self.allowed else 'ban'} {self.fighter}"


class Membership(models.Model):
    """What a member of staff may do in one event."""

    class Role(models.TextChoices):
        OWNER = "owner", _("Owner")
        ORGANIZER = "organizer", _("Co-organizer")
        SCOREKEEPER = "scorekeeper", _("Scorekeeper")

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="memberships")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="memberships"
    )
    role = models.CharField(max_length=12, choices=Role.choices)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="one_role_a_user")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role}"
