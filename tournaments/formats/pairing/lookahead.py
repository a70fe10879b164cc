"""How many more rounds a field can play with no rematch and with byes shared fairly.

Players are numbered from 0 here, and a set of players is the bits of an integer.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from tournaments.formats.pairing.field import BYE, Field, Pair

EXACT_UP_TO = 12
"""The largest field that is searched to the end."""

STEPS_BEFORE_COUNTING = 2_000
STEPS_IN_A_BOUNDED_SEARCH = 20_000


def cannot_get_stuck(field: Field, later_rounds: int) -> bool:
    """A field can be paired while everyone may still meet half of it (Dirac's theorem)."""
    most_met = max(len(field.opponents.get(player, ())) for player in field.points)
    size = len(field.points)
    return later_rounds <= 0 or size - 1 - most_met - later_rounds >= size / 2


def _members(players: int) -> Iterator[int]:
    while players:
        lowest = players & -players
        yield lowest.bit_length() - 1
        players ^= lowest


@dataclass(frozen=True)
class Outlook:
    """Who may still meet whom, and how many byes each has had."""

    unmet: tuple[int, ...]
    byes: tuple[int, ...]

    @classmethod
    def of(cls, field: Field, order: list[int]) -> Self:
        unmet = (
            sum(1 << i for i, b in enumerate(order) if b != a and not field.meetings(a, b))
            for a in order
        )
        return cls(tuple(unmet), tuple(field.byes.get(player, 0) for player in order))

    @property
    def size(self) -> int:
        return len(self.unmet)

    @property
    def everyone(self) -> int:
        return (1 << self.size) - 1

    def after(self, pairs: Iterable[Pair]) -> "Outlook":
        unmet, byes = list(self.unmet), list(self.byes)
        for one, other in pairs:
            if BYE in (one, other):
                byes[max(one, other)] += 1
            else:
                unmet[one] &= ~(1 << other)
                unmet[other] &= ~(1 << one)
        return Outlook(tuple(unmet), tuple(byes))

    def most_byes(self, rounds: int) -> list[int]:
        """The most byes that each player could fairly be given in so many rounds."""
        if self.size % 2 == 0:
            return [0] * self.size
        level = min(self.byes)
        while sum(max(0, level - had) for had in self.byes) < rounds:
            level += 1
        return [max(0, level - had) for had in self.byes]

    def has_opponents_for(self, rounds: int) -> bool:
        byes = self.most_byes(rounds)
        return all(u.bit_count() + b >= rounds for u, b in zip(self.unmet, byes, strict=True))

    def has_a_bottleneck(self, rounds: int) -> bool:
        """Whether some set of players has too few pairings left, inside it or out of it.

        This proves at once what a search would take very long to find out.
        """
        byes = self.most_byes(rounds)
        inside, reach, sit_outs = [0], [0], [0]
        for player, unmet in enumerate(self.unmet):
            inside += [count + (unmet & group).bit_count() for group, count in enumerate(inside)]
            reach += [count + unmet.bit_count() for count in reach]
            sit_outs += [count + byes[player] for count in sit_outs]
        for group in range(1, self.everyone + 1):
            size, leaving = group.bit_count(), reach[group] - 2 * inside[group]
            excused = min(rounds, sit_outs[group])
            if size % 2 and leaving + excused < rounds:
                return True
            # Most matches seat one of the set, and only those within it seat two.
            if inside[group] + rounds * (self.size // 2) + excused < rounds * size:
                return True
        return False


class _OutOfSteps(Exception):
    pass


class Planner:
    """Searches for whole rounds, remembering its dead ends from one question to the next."""

    def __init__(self) -> None:
        self._dead_ends: set[tuple[Outlook, int, int]] = set()
        self._steps_left = float("inf")
        self._counting = False

    def plan(self, outlook: Outlook, rounds: int) -> list[list[Pair]] | None:
        """Pairings for so many rounds. None if there are none, or a large field's search ends."""
        exact = outlook.size <= EXACT_UP_TO
        self._counting = False
        self._steps_left = STEPS_BEFORE_COUNTING if exact else STEPS_IN_A_BOUNDED_SEARCH
        try:
            return self._extend(outlook, rounds, 0)
        except _OutOfSteps:
            self._counting = True
        finally:
            self._steps_left = float("inf")
        return self._extend(outlook, rounds, 0) if exact else None

    def pairings(self, outlook: Outlook, players: int) -> Iterator[list[Pair]]:
        """Every way to pair `players`, placing whoever has the least choice first."""
        self._steps_left -= 1
        if self._steps_left < 0:
            raise _OutOfSteps
        if not players:
            yield []
            return
        one = min(_members(players), key=lambda p: (outlook.unmet[p] & players).bit_count())
        for other in _members(outlook.unmet[one] & players):
            for rest in self.pairings(outlook, players & ~(1 << one | 1 << other)):
                yield [(one, other), *rest]

    def _extend(self, outlook: Outlook, rounds: int, floor: int) -> list[list[Pair]] | None:
        if rounds == 0:
            return []
        if (outlook, rounds, floor) in self._dead_ends or not outlook.has_opponents_for(rounds):
            return None
        if not (self._counting and rounds > 2 and outlook.has_a_bottleneck(rounds)):
            for opening, next_floor in self._openings(outlook, rounds, floor):
                seated = sum(1 << player for player in opening if player != BYE)
                for rest in self.pairings(outlook, outlook.everyone & ~seated):
                    pairs = [opening, *rest]
                    later = self._extend(outlook.after(pairs), rounds - 1, next_floor)
                    if later is not None:
                        return [pairs, *later]
        self._dead_ends.add((outlook, rounds, floor))
        return None

    @staticmethod
    def _openings(outlook: Outlook, rounds: int, floor: int) -> list[tuple[Pair, int]]:
        """The next round's first pair, each with the floor for the round after.

        Rounds can be played in any order, so only one order is tried: that in which player 0's
        opponents, or in an odd field the players who sit out, have rising numbers.
        """
        if outlook.size % 2 == 0:
            anchor, choices = 0, [p for p in _members(outlook.unmet[0]) if p >= floor]
        else:
            fewest = min(outlook.byes)
            due = [p for p, had in enumerate(outlook.byes) if had == fewest]
            if len(due) <= rounds and floor == 0:
                return [((due[0], BYE), 0)]
            anchor, choices = BYE, [p for p in due if p >= floor]
        return [((p, anchor), p + 1) for p in choices[: max(0, len(choices) - rounds + 1)]]
