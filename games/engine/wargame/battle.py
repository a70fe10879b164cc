"""A battle as it stands: whose decision is awaited, and what is open to them."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from games.engine.legality import attacks_between, must_attack
from games.engine.moves import Move
from games.engine.pickpocket import pickpockets_between
from games.engine.results import RoundResult
from games.engine.rolling import Decks
from games.engine.wargame.events import Ending
from games.engine.wargame.field import Field, Fighter
from games.engine.wargame.geometry import Point

QUIET_TURNS = 20


class Task(StrEnum):
    PLACE = "place"
    TURN = "turn"  # Attack, move or stay.
    STRIKE = "strike"  # The attack at once, on arriving with the initiative.
    PARTING_SHOT = "parting shot"
    EXTRA = "extra"  # The attack that a skill has earned.


class Duty(NamedTuple):
    task: Task
    fighter: int
    targets: tuple[int, ...] = ()


class March(NamedTuple):
    """A declared move that waits for parting shots."""

    fighter: int
    end: Point
    shooters: tuple[int, ...]  # Those not asked yet.


class Battle(NamedTuple):
    """It keeps no history. In its moves, `defender` is the index of a fighter."""

    field: Field
    order: tuple[int, ...]  # The fighters by their opening roll, best first.
    pickpocketing: bool
    decks: Decks
    duty: Duty
    turn: int = 0  # The place in `order` of the fighter whose turn it is.
    full_turn: int = 1
    last_capture: int = 0  # The full turn in which it was made.
    march: March | None = None
    agreed: frozenset[int] = (
        frozenset()
    )  # While a proposal to end the battle is open, who is for it.
    ending: Ending | None = None

    @property
    def actor(self) -> Fighter:
        """The fighter whose decision is awaited."""
        return self.field.fighters[self.duty.fighter]

    @property
    def awaiting(self) -> tuple[int, ...]:
        if self.ending:
            return ()
        if self.agreed:
            return tuple(sorted(self.field.seats_with_dice - self.agreed))
        return (self.actor.seat,)

    @property
    def quiet_turns(self) -> int:
        """The full turns in a row that have finished without a capture."""
        return max(self.full_turn - 1 - self.last_capture, 0)

    def attacks(self) -> Iterator[Move]:
        """The actor's legal attacks, with Fire and Turbo left to `complete_attack`."""
        for target in self.duty.targets:
            yield from attacks_between(self.actor.side, self.field.fighters[target].side, target)

    def pickpockets(self) -> Iterator[Move]:
        for target in self.duty.targets if self.pickpocketing else ():
            theirs = self.field.fighters[target].side
            yield from pickpockets_between(self.actor.side, theirs, self.actor.seat, target)

    def can_hit(self, targets: tuple[int, ...] | list[int]) -> bool:
        """Whether the actor has an attack on one of these that rules out a pass."""
        return any(must_attack(self.actor.side, self.field.fighters[t].side) for t in targets)

    @property
    def can_pass(self) -> bool:
        """On a turn a fighter may always stay, and a parting shot is optional."""
        if self.duty.task in (Task.STRIKE, Task.EXTRA):
            return not self.can_hit(self.duty.targets)
        return self.duty.task is not Task.PLACE

    def shooters(self, end: Point) -> tuple[int, ...]:
        """Who would be due a parting shot if the actor moved to `end`, in turn order."""
        left = self.field.left_behind(self.duty.fighter, end)
        leaders = [other for other, engagement in left.items() if engagement.leader == other]
        return tuple(sorted(leaders, key=self.order.index))

    def spot_fault(self, point: Point) -> str | None:
        """The rule that the actor would break by being placed at, or moving to, `point`."""
        if self.duty.task is Task.PLACE:
            return self.field.obstruction(self.duty.fighter, point, point)
        return self.field.move_fault(self.duty.fighter, point)

    @property
    def champions(self) -> tuple[int, ...]:
        """The seats with the highest score so far."""
        points = self.field.half_points
        return tuple(seat for seat, score in enumerate(points) if score == max(points))

    @property
    def winner(self) -> int | list[int]:
        """As a record writes it: a seat, or the seats that share the win."""
        champions = self.champions
        return champions[0] if len(champions) == 1 else list(champions)

    def result(self) -> RoundResult:
        winner = self.winner
        return RoundResult(self.field.half_points, winner if isinstance(winner, int) else None)
