"""What players say of their matches: claims, and the paper cards that some of them come from."""

from functools import cached_property

from django.db import models
from django.utils.timezone import now

from tournaments.checks.agreement import Account, ClaimKind
from tournaments.formats.outcome import Outcome, read_outcome
from tournaments.models.entries import Entry
from tournaments.models.events import Stage
from tournaments.models.matches import AccountFields, Match, Result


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

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.result} against {self.opponent}"

    @property
    def outcome(self) -> Outcome:
        return read_outcome(self.result)


class Claim(AccountFields):
    """One player's word on one match. None is ever edited: a later one replaces it."""

    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="claims")
    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="claims")
    seat = models.PositiveSmallIntegerField()
    route = models.CharField(max_length=10, choices=Result.Source.choices)
    kind = models.CharField(max_length=12, choices={kind.value: kind.value for kind in ClaimKind})
    version = models.PositiveIntegerField(default=0)  # Of the match, as this claim found it.
    named = models.BooleanField(default=False)  # Somebody said that it is of this very match.
    record = models.JSONField(null=True, blank=True)
    note = models.CharField(max_length=200, blank=True)  # Why its scores could not be checked.
    line = models.ForeignKey(
        CardLine, null=True, blank=True, on_delete=models.SET_NULL, related_name="claims"
    )
    played_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.kind} by seat {self.seat}: {self.result}"

    @property
    def on_paper(self) -> bool:
        return self.route == Result.Source.PAPER

    @cached_property
    def account(self) -> Account | None:
        return self.read_account(self.record, self.note)
