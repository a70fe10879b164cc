"""Creates, opens and locks stored games."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Generic

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from brawlboard.core import throttle
from brawlboard.core.errors import Conflict, NotAllowed, NotFound, Refused
from brawlboard.core.limits import CASUAL_GAMES_AN_HOUR
from games.engine import Ask, RollNeeded, ScriptedDice
from games.engine.reading import Json
from games.models import GameSeat, GameStep, PlayedGame
from games.services.kinds import GameKind, State, find_kind

ABANDONED_AFTER = timedelta(days=90)


class Unplayable(Conflict):
    """A stored game that this release's rules cannot follow. Its record is still good."""


@dataclass(frozen=True)
class NewSeat:
    """Give a `token` or a `bot`, or neither to leave the seat empty."""

    name: str
    token: str = ""
    bot: str = ""


@dataclass(frozen=True)
class OpenGame(Generic[State]):
    """A stored game, with the state that its steps lead to."""

    game: PlayedGame
    kind: GameKind[State]
    seats: list[GameSeat]
    steps: list[GameStep]
    state: State

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def awaiting(self) -> Sequence[int]:
        return self.kind.awaiting(self.state)

    @property
    def absent(self) -> list[str]:
        """Whom a game that counts must wait for, so that nobody sees a roll while alone."""
        return [seat.name for seat in self.seats if seat.empty and not self.game.casual]

    def held_by(self, token: str) -> list[int]:
        return seats_held(self.seats, token)

    @property
    def roll_needed(self) -> Ask | None:
        """With real dice, the number that must be typed next."""
        draft = self.game.draft
        return self._asked_after(draft, draft["numbers"]) if draft else None

    @property
    def last_entry(self) -> Json:
        """The step that is being typed, or else the last one, in the form of a draft."""
        if self.game.draft:
            return dict(self.game.draft)
        last = self.steps[-1]
        return {"seat": last.seat, "decision": last.decision, "numbers": last.numbers}

    @property
    def last_roll(self) -> Ask | None:
        """What the last entry's last number answered, if it has any numbers."""
        entry = self.last_entry
        if not entry["numbers"]:
            return None
        before = self if self.game.draft else _replayed(self.game, self.seats, self.steps[:-1])
        return before._asked_after(entry, entry["numbers"][:-1])

    def _asked_after(self, step: Json, numbers: list[int]) -> Ask | None:
        try:
            self.kind.apply(self.state, step["seat"], step["decision"], ScriptedDice(numbers))
        except RollNeeded as needed:
            return needed.ask
        return None

    @property
    def bot_to_play(self) -> GameSeat | None:
        if self.game.draft or self.kind.left_to_people(self.state):
            return None
        return next((self.seats[seat] for seat in self.awaiting if self.seats[seat].bot), None)


def seats_held(seats: Sequence[GameSeat], token: str) -> list[int]:
    """The seats that a private link plays. Raises NotAllowed if there are none."""
    given = token.encode(errors="replace")
    held = [s.number for s in seats if s.token and secrets.compare_digest(s.token.encode(), given)]
    if not held:
        raise NotAllowed(_("This link holds no seat in this game."))
    return held


def count_casual_game(*, address: str) -> None:
    """Raise TooManyRequests if this address has started too many games of late."""
    throttle.hit(f"casual-game:{address}", limit=CASUAL_GAMES_AN_HOUR, seconds=3600)


@transaction.atomic
def create_game(
    *,
    kind: str,
    setup: Json,
    seats: Sequence[NewSeat],
    real_dice: bool = False,
    casual: bool = True,
) -> PlayedGame:
    rules = find_kind(kind)
    rules.start(setup, rules.notation)
    if all(seat.bot for seat in seats):
        raise Refused(_("At least one seat must be a person's."))
    for bot in {seat.bot for seat in seats if seat.bot}:
        if not casual:
            raise NotAllowed(_("Bots play only in casual games."))
        rules.check_bot(bot)
    if casual:
        _clear_abandoned_games()
    game = PlayedGame.objects.create(
        kind=kind, notation=rules.notation, setup=setup, real_dice=real_dice, casual=casual
    )
    GameSeat.objects.bulk_create(
        GameSeat(game=game, number=number, name=seat.name, token=seat.token, bot=seat.bot)
        for number, seat in enumerate(seats)
    )
    return game


def _clear_abandoned_games() -> None:
    """A few at a time, to hold the write lock briefly. Finished games stay for their replays."""
    abandoned = PlayedGame.objects.filter(
        casual=True, record__isnull=True, changed_at__lt=timezone.now() - ABANDONED_AFTER
    )
    PlayedGame.objects.filter(pk__in=abandoned.values("pk")[:10]).delete()


def find_game(code: str, *, kind: str | None = None) -> PlayedGame:
    game = PlayedGame.objects.filter(code=code).first()
    if game is None or kind not in (None, game.kind):
        raise NotFound(_("There is no game at this address."))
    return game


def game_version(code: str) -> int | None:
    return PlayedGame.objects.filter(code=code).values_list("version", flat=True).first()


def open_game(code: str, *, kind: str | None = None) -> OpenGame[Any]:
    """The game as it stands. Takes no lock, and reads again if a write came in between."""
    while True:
        game = find_game(code, kind=kind)
        seats, steps = list(game.seats.all()), list(game.steps.all())
        if game_version(code) == game.version:
            return _replayed(game, seats, steps)


@contextmanager
def locked_game(code: str) -> Iterator[OpenGame[Any]]:
    """The game, held against every other writer. Changes to `.game` are saved at the end."""
    with transaction.atomic():
        # A write takes the row's lock on PostgreSQL and the file's on SQLite.
        PlayedGame.objects.filter(code=code).update(version=F("version") + 1)
        game = find_game(code)
        yield _replayed(game, list(game.seats.all()), list(game.steps.all()))
        game.save()


def _replayed(game: PlayedGame, seats: list[GameSeat], steps: list[GameStep]) -> OpenGame[Any]:
    kind = find_kind(game.kind)
    if game.notation > kind.notation:
        raise Unplayable(_("This game was saved by a later release of Brawlboard."))
    try:
        state = kind.start(game.setup, game.notation)
        for step in steps:
            state = kind.apply(state, step.seat, step.decision, ScriptedDice(step.numbers))
    except Refused as refusal:
        message = _("This game was played under other rules, and cannot go on: %(cause)s")
        raise Unplayable(message % {"cause": refusal}) from refusal
    return OpenGame(game, kind, seats, steps, state)
