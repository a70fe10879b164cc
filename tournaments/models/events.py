"""An event, its stages, and what it tells the hall."""

from datetime import datetime, timedelta
from math import ceil
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone as clock
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from fighters.models import Fighter
from tournaments.codes import new_token
from tournaments.formats import FORMATS
from tournaments.formats.base import Format
from tournaments.formats.history import Placed
from tournaments.formats.paired import PairedFormat

if TYPE_CHECKING:
    from tournaments.models.entries import Entry

DEFAULT_HAND_IN = timedelta(hours=1)


class Event(models.Model):
    """One roster and its stages. `tournaments.event_options` explains each setting."""

    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=120)
    seed = models.BigIntegerField()
    is_demo = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=clock.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    series = models.ForeignKey(
        "Series", null=True, blank=True, on_delete=models.SET_NULL, related_name="events"
    )

    timezone = models.CharField(max_length=64, default="UTC")
    starts_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)
    hand_in_by = models.DateTimeField(null=True, blank=True)
    prize = models.CharField(max_length=200, blank=True)
    legal_only = models.BooleanField(default=True)
    self_join = models.BooleanField(default=False)
    confirmation = models.CharField(max_length=12, default="opponent")
    required_check = models.CharField(max_length=12, default="sequence")
    description = models.TextField(blank=True, default="")
    room = models.CharField(max_length=80, blank=True, default="")
    unlisted = models.BooleanField(default=False)
    max_players = models.PositiveIntegerField(null=True, blank=True)
    approve_sign_ups = models.BooleanField(default=False)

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

    def length_of(self, match: Placed | None) -> int:
        """The rounds that it takes to win that match, or with None the usual number."""
        if match is None:
            return int(self.settings["wins_needed"])
        return self.rules.length_of(match, self.settings, self.state)

    @property
    def takes_given_pairings(self) -> bool:
        return self.rules.paired and self.paired_rules.pairing(self.settings).takes_given_pairings

    @property
    def summary(self) -> str:
        return self.rules.summary_for(self.settings)

    @property
    def length_note(self) -> str:
        return self.rules.length_note(self.settings)

    @property
    def started(self) -> bool:
        return self.started_at is not None

    @property
    def seconds_left(self) -> int | None:
        """On the round clock, if there is one."""
        if self.clock_ends_at is None:
            return self.clock_seconds_left
        return max(0, ceil((self.clock_ends_at - clock.now()).total_seconds()))

    @property
    def time_left(self) -> str:
        minutes, seconds = divmod(self.seconds_left or 0, 60)
        return f"{minutes}:{seconds:02}"


MAX_ANNOUNCEMENT_LENGTH = 200


class Announcement(models.Model):
    """A few words from the desk, on the big screen and the public page until taken down."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="announcements")
    text = models.CharField(max_length=MAX_ANNOUNCEMENT_LENGTH)
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["-created_at", "-pk"]

    def __str__(self) -> str:
        return self.text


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
        return self.expires_at <= clock.now()
