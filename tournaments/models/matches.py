from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.timezone import now
from django.utils.translation import gettext_lazy as _

from games.models import PlayedGame
from tournaments.checks.agreement import Account
from tournaments.checks.multiplayer import CheckedTable
from tournaments.checks.scores import read_scores, write_scores
from tournaments.checks.submission import Checked, Depth
from tournaments.formats.history import DECIDED, Status
from tournaments.formats.multiplayer.report import TableReport
from tournaments.formats.outcome import Outcome, read_outcome
from tournaments.models.entries import Entry, FighterCopy
from tournaments.models.events import Event, Stage

STATUS_LABELS = {
    Status.WAITING.value: _("Waiting for players"),
    Status.OPEN.value: _("To play"),
    Status.PENDING.value: _("To confirm"),
    Status.DISPUTED.value: _("Disputed"),
    Status.CONFIRMED.value: _("Confirmed"),
    Status.BYE.value: _("Bye"),
    Status.FORFEIT.value: _("Forfeit"),
    Status.VOID.value: _("Void"),
}


class AccountFields(models.Model):
    """One telling of a match. `result` and `scores` are as the first seat saw them."""

    result = models.CharField(max_length=220, blank=True)
    scores = models.TextField(blank=True)
    depth = models.CharField(max_length=10, blank=True)  # The deepest check that it passed.
    details = models.JSONField(null=True, blank=True)  # The format's own, as for a table's points.

    class Meta:
        abstract = True

    @property
    def outcome(self) -> Outcome:
        return read_outcome(self.result)

    def read_account(self, record: Any = None, note: str = "") -> Account | None:
        depth = Depth(self.depth or Depth.SEQUENCE)
        if report := TableReport.kept_in(self.details):
            return CheckedTable(report, depth, record, note)
        if not self.result:
            return None
        return Checked(self.outcome, read_scores(self.scores), depth, record, note)


def account_fields(account: Account | None) -> dict[str, Any]:
    """The values that `read_account` reads. A table's `result` is only for showing."""
    if account is None:
        return {"result": "", "scores": "", "depth": "", "details": None}
    if isinstance(account, CheckedTable):
        result, scores, details = str(account.report), "", {"report": account.report.as_json()}
    else:
        result, scores, details = str(account.outcome), write_scores(account.scores), None
    return {"result": result, "scores": scores, "depth": str(account.depth), "details": details}


class ResultFields(AccountFields):
    """What a version of a match's result says."""

    version = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=10, choices=STATUS_LABELS, default=Status.OPEN.value)
    ruled = models.BooleanField(default=False)  # By the desk or the rules, whatever is claimed.

    class Meta:
        abstract = True


class Match(ResultFields):
    """Repeats its latest `Result`, so that standings need no join. `add_version` writes both."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="matches")
    stage = models.ForeignKey(Stage, on_delete=models.CASCADE, related_name="matches")
    number = models.PositiveIntegerField()  # The id that people see. It survives a restore.
    round = models.PositiveSmallIntegerField(null=True, blank=True)
    bracket = models.CharField(max_length=10, blank=True)
    slot = models.CharField(max_length=20, blank=True)
    table = models.PositiveIntegerField(null=True, blank=True)
    reason = models.CharField(max_length=30, blank=True)  # Why these two were paired, as a code.
    set_apart = models.BooleanField(default=False)  # Its reporter called it a new meeting.
    reported_by = models.ForeignKey(
        Entry, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    played_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "matches"
        indexes = [models.Index(fields=["event", "status"])]
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="one_match_a_number")
        ]

    def __str__(self) -> str:
        return f"match {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("events:match", args=[self.event.slug, self.number])

    @property
    def decided(self) -> bool:
        return self.status in DECIDED

    @property
    def wins_needed(self) -> int:
        return self.stage.length_of(self)

    @property
    def is_walkover(self) -> bool:
        return bool(self.details and self.details.get("walkover"))

    @property
    def players(self) -> list[Entry | None]:
        return [seat.entry for seat in self.seats.all()]

    def seat_of(self, entry: Entry) -> "Seat | None":
        return next((seat for seat in self.seats.all() if seat.entry_id == entry.pk), None)


class Seat(FighterCopy):
    """A place in a match. It has a fighter of its own only when one was picked for that match."""

    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    entry = models.ForeignKey(
        Entry, null=True, blank=True, on_delete=models.RESTRICT, related_name="seats"
    )
    claim = models.CharField(max_length=220, blank=True)  # This player's report, as they saw it.
    secret_pick = models.CharField(max_length=80, blank=True)  # Until the opponent has picked too.

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["match", "position"], name="one_seat_a_position")
        ]

    def __str__(self) -> str:
        return f"seat {self.position}"

    @property
    def pick(self) -> str:
        return self.fighter_name or self.secret_pick

    @property
    def fighter(self) -> FighterCopy:
        """Where fighters are picked, the one that a player signed up with stands in for none."""
        if self.fighter_name or self.entry is None or self.match.stage.rules.picks_fighters:
            return self
        return self.entry


class Result(ResultFields):
    """One version of a match's result. A correction adds another, and none is ever edited.

    A ruling is a version that is `ruled`. The others follow from the claims.
    """

    class Source(models.TextChoices):
        PHONE = "phone", _("Scorecard")
        DESK = "desk", _("Desk")
        FILE = "file", _("File")
        PAPER = "paper", _("Paper card")
        DICE_TABLE = "dice-table", _("Dice table")
        RULES = "rules", _("The format's rules")

    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="results")
    record = models.JSONField(null=True, blank=True)  # The game that was replayed.
    picks = models.JSONField(null=True, blank=True)  # In Swiss-6, the fighters in seat order.
    source = models.CharField(max_length=10, choices=Source.choices)
    note = models.CharField(max_length=200, blank=True)
    by_user = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    by_entry = models.ForeignKey(
        Entry, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    created_at = models.DateTimeField(default=now)

    class Meta:
        ordering = ["version"]
        constraints = [
            models.UniqueConstraint(fields=["match", "version"], name="one_result_a_version")
        ]

    def __str__(self) -> str:
        return f"version {self.version}: {self.result}"


class TableGame(models.Model):
    """A game at the dice table that counts in an event."""

    game = models.OneToOneField(PlayedGame, on_delete=models.CASCADE, related_name="table_game")
    stage = models.ForeignKey(Stage, on_delete=models.CASCADE, related_name="table_games")
    # A free-for-all has no match until there is a result.
    match = models.ForeignKey(
        Match, null=True, blank=True, on_delete=models.CASCADE, related_name="table_games"
    )
    called_off = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"game {self.game}"

    @cached_property
    def entries(self) -> list[Entry]:
        """In seat order."""
        return [player.entry for player in self.players.select_related("entry")]


class TablePlayer(models.Model):
    table_game = models.ForeignKey(TableGame, on_delete=models.CASCADE, related_name="players")
    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="table_places")
    position = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["table_game", "position"], name="one_player_a_position")
        ]

    def __str__(self) -> str:
        return f"seat {self.position}"
