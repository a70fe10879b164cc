"""Events that share people: a convention's weekend, or a club's season."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from tournaments.codes import new_challenge_code, new_private_code, new_token
from tournaments.models.events import Membership
from tournaments.names import MAX_NAME_LENGTH


class Series(models.Model):
    """`tournaments.series.options` explains each setting."""

    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=120)
    is_demo = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    place_points = models.JSONField(default=list, blank=True)
    best_events = models.PositiveIntegerField(null=True, blank=True)
    rank_by = models.CharField(max_length=12, default="points")

    # A number is never given twice, since it may be on a badge in somebody's pocket.
    highest_badge = models.PositiveIntegerField(default=0)
    # Changes with the series' own rows. Caches key on `series_stamp`, which adds its events'.
    stamp = models.CharField(max_length=32, default=new_token)

    class Meta:
        ordering = ["-created_at"]
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/series/{self.slug}/"


class Member(models.Model):
    """One person in every event of a series. `token` and `private_code` are their pass."""

    series = models.ForeignKey(Series, on_delete=models.CASCADE, related_name="members")
    badge = models.PositiveIntegerField()
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.TextField()
    full_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    contact = models.CharField(max_length=200, blank=True)

    token = models.CharField(max_length=64, default=new_token)
    private_code = models.CharField(max_length=20, default=new_private_code)
    challenge_code = models.CharField(max_length=10, default=new_challenge_code)

    class Meta:
        ordering = ["badge"]
        indexes = [models.Index(fields=["series", "key"])]
        constraints = [
            models.UniqueConstraint(fields=["series", field], name=f"one_member_a_{field}")
            for field in ("badge", "token", "private_code", "challenge_code")
        ]

    def __str__(self) -> str:
        return f"{self.name} #{self.badge}"

    @property
    def wearer(self) -> "Member":
        """As for an entry, so that one sheet prints the badges of either."""
        return self

    # These two are printed on paper, so they can never move.
    @property
    def card_path(self) -> str:
        return f"/series/{self.series.slug}/card/{self.token}/"

    @property
    def challenge_path(self) -> str:
        return f"/series/{self.series.slug}/challenge/{self.challenge_code}/"


class SeriesStaff(models.Model):
    """A role at the series' own desk, and in each of its events."""

    series = models.ForeignKey(Series, on_delete=models.CASCADE, related_name="staff")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="series_roles"
    )
    role = models.CharField(max_length=12, choices=Membership.Role.choices)

    class Meta:
        verbose_name_plural = "series staff"
        constraints = [
            models.UniqueConstraint(fields=["series", "user"], name="one_series_role_a_user")
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.role}"
