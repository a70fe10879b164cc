from django.db import models

from games.models import PlayedGame
from tournaments.models.entries import Entry
from tournaments.models.matches import Match
from tournaments.models.stages import Stage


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

    @property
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
