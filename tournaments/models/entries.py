"""The players, and the pictures on their badges."""

from typing import Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from fighters.models import Fighter
from tournaments.codes import new_challenge_code, new_private_code, new_token
from tournaments.formats.history import Entrant
from tournaments.models.events import Event, Stage
from tournaments.models.series import Member
from tournaments.names import MAX_NAME_LENGTH


class Player(models.Model):
    """A person, who may enter several events. Only the desk sees these details."""

    full_name = models.CharField(_("full name"), max_length=MAX_NAME_LENGTH, blank=True)
    contact = models.CharField(_("contact"), max_length=200, blank=True)

    def __str__(self) -> str:
        return self.full_name


class FighterCopy(models.Model):
    """A fighter as it was when chosen, so that editing the catalogue changes no history."""

    fighter_name = models.CharField(max_length=80, blank=True)
    recipe = models.CharField(max_length=200, blank=True)
    has_recipe = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def by_name_only(self) -> bool:
        """Whether there is a fighter, and the engine cannot play it."""
        return bool(self.fighter_name) and not self.has_recipe

    def copy_fighter(self, source: "Fighter | FighterCopy | None") -> None:
        if source is None:
            self.fighter_name, self.recipe, self.has_recipe = "", "", False
            return
        self.fighter_name = source.name if isinstance(source, Fighter) else source.fighter_name
        self.recipe, self.has_recipe = source.recipe, source.has_recipe


class Entry(FighterCopy):
    """A player's place in one event, under the name that the public sees."""

    class Status(models.TextChoices):
        ACTIVE = "active", _("Playing")
        DROPPED = "dropped", _("Dropped")
        DISQUALIFIED = "disqualified", _("Disqualified")

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="entries")
    # Every entry has one while its event is in a series.
    member = models.ForeignKey(
        "Member", null=True, blank=True, on_delete=models.SET_NULL, related_name="entries"
    )
    badge = models.PositiveIntegerField()
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # The databases disagree about case outside ASCII, so names are matched on this instead.
    key = models.TextField()
    seed = models.PositiveIntegerField(null=True, blank=True)
    # A family or a shop, whose players a Swiss can keep apart.
    club = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    status = models.CharField(max_length=12, choices=Status.choices, default=Status.ACTIVE)
    checked_in = models.BooleanField(default=True)
    fixed_table = models.PositiveIntegerField(null=True, blank=True)

    token = models.CharField(max_length=64, default=new_token)
    private_code = models.CharField(max_length=20, default=new_private_code)
    challenge_code = models.CharField(max_length=10, default=new_challenge_code)

    open_to_challenges = models.BooleanField(default=False)
    whereabouts = models.CharField(max_length=80, blank=True)

    class Meta:
        ordering = ["badge"]
        indexes = [models.Index(fields=["event", "key"])]
        constraints = [
            *(
                models.UniqueConstraint(fields=["event", field], name=f"one_entry_a_{field}")
                for field in ("badge", "player", "token", "private_code", "challenge_code")
            ),
            models.UniqueConstraint(
                fields=["event", "member"],
                condition=models.Q(member__isnull=False),
                name="one_entry_a_member",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name} #{self.badge}"

    def get_absolute_url(self) -> str:
        return reverse("events:player", args=[self.event.slug, self.badge])

    @property
    def active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def wearer(self) -> "Entry | Member":
        """Whose challenge code goes on the badge, so that one badge serves a whole series."""
        return self.member or self

    # These two are printed on paper, so they can never move. Spelling them out also spares
    # `event links` from loading every view.
    @property
    def card_path(self) -> str:
        return f"/events/{self.event.slug}/card/{self.token}/"

    @property
    def challenge_path(self) -> str:
        return f"/events/{self.event.slug}/challenge/{self.challenge_code}/"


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
