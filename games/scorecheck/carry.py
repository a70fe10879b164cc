"""Follows a duel from round to round, keeping the setups that its scores so far allow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Self

from games.engine import Lineup
from games.scorecheck.fates import MARKING_SKILLS, Fate
from games.scorecheck.lineups import skill_codes
from games.scorecheck.plan import fate_finders
from games.scorecheck.reach import Pair
from games.scorecheck.setups import Endings, Setups, endings_of, setups_of

# In each, any of the first player's setups can go with any of the second's.
Pairings = list[tuple[int, int]]

# Only tied rounds make more. Beyond this they are merged into one, which only admits more.
_MOST_PAIRINGS = 64
# What the second side may have left, as (on_table, stalls), for the round to be over.
_ENDS_WITH = {
    (False, False): ((True, False), (True, True)),
    (True, False): ((False, False), (True, True)),
    (True, True): ((False, False), (True, False), (True, True)),
}


@dataclass(frozen=True, slots=True)
class Course:
    """A duel between two lineups, as it may stand before a round."""

    setups: tuple[Setups, Setups]
    endings: tuple[tuple[Endings, Endings], ...]  # Empty when there are too many to follow.
    pairings: Pairings

    @classmethod
    def opening(cls, first: Lineup, second: Lineup) -> Self:
        marks = skill_codes(first) & MARKING_SKILLS, skill_codes(second) & MARKING_SKILLS
        found = [
            (endings_of(first, marks[1], find), endings_of(second, marks[0], find))
            for find in fate_finders([first, second])
        ]
        endings = tuple((one, two) for one, two in found if one and two)
        setups = setups_of(first), setups_of(second)
        pairings = [(setups[0].opening, setups[1].opening)]
        return cls(setups, endings if len(endings) == len(found) else (), pairings)

    def ending_on(self, pair: Pair) -> Self | None:
        """The course if this round ended on these scores, or None if it cannot have."""
        if not self.endings:
            return self
        left = _merged(
            (first & one, second & two)
            for one, two in _merged(self._reaching(pair))
            for first, second in self.pairings
        )
        return replace(self, pairings=left) if left else None

    def after(self, mark: str) -> Self:
        """Before the next round. `mark` is the first player's W, L or T, or else unknown."""
        one, two = self.setups
        pairings = self.pairings if mark == "T" else []
        if mark not in ("L", "T"):
            pairings += [(first, two.after_loss(second)) for first, second in self.pairings]
        if mark not in ("W", "T"):
            pairings += [(one.after_loss(first), second) for first, second in self.pairings]
        pairings = _merged(pairings)
        if len(pairings) > _MOST_PAIRINGS:
            firsts, seconds = zip(*pairings, strict=True)
            pairings = [(reduce(or_, firsts), reduce(or_, seconds))]
        return replace(self, pairings=pairings)

    def _reaching(self, pair: Pair) -> Iterator[tuple[int, int]]:
        for ours, theirs in self.endings:
            for (to_first, to_second, on_table, stalls), one in ours.items():
                for left in _ENDS_WITH[on_table, stalls]:
                    if two := theirs.get(Fate(pair[1] - to_second, pair[0] - to_first, *left)):
                        yield one, two


def _merged(pairings: Iterable[tuple[int, int]]) -> Pairings:
    """The same pairs of setups in fewer entries."""
    by_first: dict[int, int] = defaultdict(int)
    for first, second in pairings:
        if first and second:
            by_first[first] |= second
    by_second: dict[int, int] = defaultdict(int)
    for first, second in by_first.items():
        by_second[second] |= first
    return [(first, second) for second, first in by_second.items()]
