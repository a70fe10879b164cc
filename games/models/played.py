"""A game in the database: its setup, its seats, and each decision with the numbers rolled.

No engine state is stored. It is worked out again from these, which are the published notation.
"""

import secrets

from django.db import models

MAX_SEAT_NAME = 120
CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # None is easily read as another.


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _place in range(10))


def new_token() -> str:
    return secrets.token_urlsafe(18)


class PlayedGame(models.Model):
    code = models.SlugField(unique=True, default=new_code)  # Public: it lets anyone watch.
    kind = models.SlugField(db_index=False)
    # Which edition of its kind's notation the setup and steps are in.
    notation = models.PositiveSmallIntegerField(default=1)
    setup = models.JSONField()
    real_dice = models.BooleanField(default=False)
    casual = models.BooleanField(default=True)
    # Rises with every change, so that watchers can ask cheaply whether there is news.
    version = models.PositiveIntegerField(default=1)
    # Rises when the question put to the players changes. An answer must quote it.
    turn = models.PositiveIntegerField(default=1)
    # With real dice, a step whose rolls are still being typed: {"seat", "decision", "numbers"}.
    draft = models.JSONField(null=True, blank=True)
    taken_back = models.PositiveIntegerField(default=0)
    # The public record, kept at the end so that it outlives any change to the rules.
    record = models.JSONField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.code

    @property
    def finished(self) -> bool:
        return self.record is not None


class GameSeat(models.Model):
    """A place at a game. Seats that share a screen share a token."""

    game = models.ForeignKey(PlayedGame, on_delete=models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()  # From 0, as the engine counts.
    name = models.CharField(max_length=MAX_SEAT_NAME)
    bot = models.CharField(max_length=40, blank=True)
    token = models.CharField(max_length=64, blank=True)
    # Good for taking the seat once, so whoever hands it out never learns the token.
    invitation = models.CharField(max_length=64, default=new_token)
    # Whether nobody but the entrant, known by their own private link, has ever held the seat.
    proven = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_seat_of_each_number"),
            models.CheckConstraint(
                condition=models.Q(bot="") | models.Q(token=""), name="seat_has_one_holder"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def empty(self) -> bool:
        return not (self.bot or self.token)


class GameStep(models.Model):
    """One decision and the numbers rolled for it. A decision may be secret: show it to nobody."""

    game = models.ForeignKey(PlayedGame, on_delete=models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    decision = models.JSONField()
    numbers = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_step_of_each_number"),
        ]

    def __str__(self) -> str:
        return str(self.number)
