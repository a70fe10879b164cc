"""What an event's file holds. Every field of each model listed here goes in, unless excused.

Once a release has written a version, its files must open for ever. To add a field or a table,
raise VERSION, name the addition in `added`, and put a new sample beside the tests' old ones.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Field, Model, QuerySet

from fighters.models import Fighter
from games.models import GameSeat, GameStep, PlayedGame
from tournaments import models

FORMAT = "brawlboard-event"
VERSION = 2

Row = dict[str, Any]


@dataclass(frozen=True)
class Table:
    name: str
    model: type[Model]
    path: str
    """The lookup that leads from a row to its event."""
    remade: tuple[str, ...] = ()
    """Fields that a restore works out afresh."""
    added: Mapping[str, int] = field(default_factory=dict)
    """The version that brought in a field, or the table itself. Older files get the default."""

    def rows_of(self, event: models.Event) -> QuerySet:
        return self.model._default_manager.filter(**{self.path: event.pk}).order_by("pk")

    @cached_property
    def fields(self) -> list[Field]:
        return [
            each
            for each in self.model._meta.fields
            if not (each.primary_key or each.name in self.remade)
            and each.related_model is not models.Event
        ]

    def has_ids(self, version: int = VERSION) -> bool:
        """Whether other rows point at these, which they do by a number that is the file's own."""
        return version >= self._pointed_at_since

    @cached_property
    def _pointed_at_since(self) -> float:
        pointing = (t for t in TABLES if any(each.related_model is self.model for each in t.fields))
        return min((table.added.get(table.name, 1) for table in pointing), default=inf)

    def predates(self, name: str, version: int) -> bool:
        return version < self.added.get(name, 1)


EVENT = Table(
    "event",
    models.Event,
    "pk",
    remade=("stamp", "series"),
    added=dict.fromkeys(["description", "room", "unlisted", "max_players", "approve_sign_ups"], 2),
)
FIGHTERS = "fighters"

# A table comes after those that it points at.
TABLES = (
    Table("fighter_rules", models.FighterRule, "event"),
    Table("players", models.Player, "entries__event"),
    Table("entries", models.Entry, "event", remade=("key", "member"), added={"club": 2}),
    Table("stages", models.Stage, "event"),
    Table("participants", models.Participant, "stage__event"),
    Table("matches", models.Match, "event", added={"ruled": 2}),
    Table("seats", models.Seat, "match__event"),
    Table("results", models.Result, "match__event", added={"picks": 2, "ruled": 2}),
    Table("scorecards", models.Scorecard, "stage__event"),
    Table("card_lines", models.CardLine, "card__stage__event"),
    Table("claims", models.Claim, "match__event", added={"claims": 2}),
    Table("games", PlayedGame, "table_game__stage__event"),
    Table("game_seats", GameSeat, "game__table_game__stage__event"),
    Table("game_steps", GameStep, "game__table_game__stage__event"),
    Table("table_games", models.TableGame, "stage__event"),
    Table("table_players", models.TablePlayer, "table_game__stage__event"),
    Table("log", models.LogEntry, "event"),
    Table("receipts", models.Receipt, "entry__event"),
    Table("imported_files", models.ImportedFile, "event", added={"sheet": 2}),
    Table("announcements", models.Announcement, "event"),
    Table("sign_ups", models.SignUp, "event", remade=("member",), added={"sign_ups": 2}),
    Table("art", models.Art, "event"),
    Table("awards", models.Award, "entry__event", added={"awards": 2}),
)

# These belong to the server, so a file points at them by name.
NAMED_BY: dict[object, str] = {Fighter: "name", User: "username"}

# A file must not let anyone into the desk of the server that opens it, nor hold its keys.
LEFT_OUT = (
    models.Membership,
    models.Invitation,
    models.SeriesStaff,
    models.StaffToken,
    models.StaffReceipt,
    models.Import,
    models.ColumnChoice,
)
# These go in the file of a series. An event that is restored by itself is in none.
OF_A_SERIES = (models.Series, models.Member)
