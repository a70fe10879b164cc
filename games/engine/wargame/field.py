"""Who stands where, and who is engaged with whom. Turn order is no concern here."""

from collections.abc import Iterator
from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from games.engine.initiative import initiative_key
from games.engine.sides import Side
from games.engine.wargame.geometry import (
    DIAMETER,
    INCH,
    REACH,
    Point,
    passes_closer,
    toward,
    within,
)
from games.engine.wargame.table import Table


class Fighter(NamedTuple):
    seat: int
    name: str
    side: Side
    at: Point | None = None  # None before it is placed, and once it has no dice.

    @property
    def stride(self) -> int:
        """How far it may move."""
        return len(self.side.dice) * INCH


class Engagement(NamedTuple):
    leader: int  # The fighter with the initiative.
    follower: int
    held: frozenset[int]  # Those of the two that must still attack before moving away.


class Field(NamedTuple):
    table: Table
    fighters: tuple[Fighter, ...]
    engagements: tuple[Engagement, ...] = ()

    def rank(self, fighter: int) -> tuple[list[float], int, int]:
        """Lower has the initiative: by the faces now, then by seat, then as picked."""
        own = self.fighters[fighter]
        return initiative_key(own.side), own.seat, fighter

    def position(self, fighter: int) -> Point:
        at = self.fighters[fighter].at
        assert at is not None
        return at

    def opponents(self, fighter: int) -> Iterator[tuple[int, Point]]:
        """Each opposing fighter that is on the table, and where."""
        seat = self.fighters[fighter].seat
        for index, other in enumerate(self.fighters):
            if other.at and other.seat != seat:
                yield index, other.at

    def in_reach(self, fighter: int, point: Point) -> list[int]:
        """The opponents that would be within an inch of the fighter if it stood at `point`."""
        return [other for other, at in self.opponents(fighter) if within(point, at, REACH)]

    def engagements_of(self, fighter: int) -> dict[int, Engagement]:
        """By opponent."""
        return {
            each.follower if each.leader == fighter else each.leader: each
            for each in self.engagements
            if fighter in (each.leader, each.follower)
        }

    def is_held(self, fighter: int) -> bool:
        """Whether it must spend a turn attacking before it may move away."""
        return any(fighter in each.held for each in self.engagements)

    def left_behind(self, fighter: int, end: Point) -> dict[int, Engagement]:
        """The engagements that a move to `end` would break off, by opponent."""
        engaged = self.engagements_of(fighter).items()
        return {
            other: each for other, each in engaged if not within(end, self.position(other), REACH)
        }

    def obstruction(self, fighter: int, start: Point, end: Point) -> str | None:
        """What keeps the fighter's disc from this path, or from this spot if the two are equal."""
        if not self.table.holds(end):
            return _("A fighter must stay wholly on the table.")
        if any(piece.blocks(start, end) for piece in self.table.terrain):
            return _("Terrain is in the way.")
        for index, other in enumerate(self.fighters):
            if other.at and index != fighter and passes_closer(start, end, other.at, DIAMETER):
                return _("%(name)s is in the way.") % {"name": other.name}
        return None

    def move_fault(self, fighter: int, end: Point) -> str | None:
        """The rule that a move to `end` would break."""
        own, start = self.fighters[fighter], self.position(fighter)
        if not within(start, end, own.stride):
            message = _("That is too far. %(name)s may move an inch for each die: %(count)d.")
            return message % {"name": own.name, "count": len(own.side.dice)}
        for other, engagement in self.left_behind(fighter, end).items():
            if fighter in engagement.held:
                message = _(
                    "%(name)s is engaged with %(other)s, and must spend a turn attacking before "
                    "moving away."
                )
                return message % {"name": own.name, "other": self.fighters[other].name}
        return self.obstruction(fighter, start, end)

    def stopping_point(self, fighter: int, end: Point) -> Point:
        """As far along a declared path as the fighter's dice now carry it."""
        start, length = self.position(fighter), self.fighters[fighter].stride
        # Rounding can leave the path by a hair, and so overlap something that the path grazes.
        while self.obstruction(fighter, stop := toward(start, end, length), stop):
            length -= 1
        return stop

    def standing(self, fighter: int, point: Point) -> "Field":
        """The field with the fighter at `point`, and its engagements begun and ended."""
        before, near = self.engagements_of(fighter), self.in_reach(fighter, point)
        ended = [each for other, each in before.items() if other not in near]
        engagements = [each for each in self.engagements if each not in ended]
        for other in near:
            if other not in before:
                leader, follower = sorted((fighter, other), key=self.rank)
                engagements.append(Engagement(leader, follower, frozenset((fighter, other))))
        return self._with(fighter, self.fighters[fighter]._replace(at=point), engagements)

    def freeing(self, fighter: int) -> "Field":
        """The field once the fighter has spent a turn on its present engagements."""
        freed = (
            Engagement(each.leader, each.follower, each.held - {fighter})
            if fighter in each.held
            else each
            for each in self.engagements
        )
        return Field(self.table, self.fighters, tuple(freed))

    def holding(self, fighter: int, side: Side) -> "Field":
        """The field with new dice for one fighter, which leaves the table if there are none."""
        seat, name, _side, at = self.fighters[fighter]
        if side.dice:
            return self._with(fighter, Fighter(seat, name, side, at), list(self.engagements))
        kept = [each for each in self.engagements if fighter not in (each.leader, each.follower)]
        return self._with(fighter, Fighter(seat, name, side), kept)

    def _with(self, index: int, fighter: Fighter, engagements: list[Engagement]) -> "Field":
        fighters = (*self.fighters[:index], fighter, *self.fighters[index + 1 :])
        return Field(self.table, fighters, tuple(engagements))

    @property
    def seats_with_dice(self) -> frozenset[int]:
        return frozenset([fighter.seat for fighter in self.fighters if fighter.side.dice])

    @property
    def half_points(self) -> tuple[int, ...]:
        """Twice each player's score, over all their fighters."""
        totals = [0] * (max(fighter.seat for fighter in self.fighters) + 1)
        for fighter in self.fighters:
            totals[fighter.seat] += fighter.side.half_points
        return tuple(totals)
