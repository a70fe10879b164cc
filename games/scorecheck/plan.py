"""Sorts a side's dice into the groups whose sizes are chosen together."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from fighters.recipes import SWING_RANGES, Kind
from games.engine import Die, Lineup
from games.engine.skills.focus import Focus
from games.engine.specials.unique_sizes import UniqueSizes, UniqueSwing
from games.scorecheck.fates import Fates, fates_of, fates_with_no_attack
from games.scorecheck.lineups import skill_codes

FateFinder = Callable[[Die, frozenset[str]], list[Fates]]
Letter = dict[int, list[Fates]]  # For each size of a swing letter, the fates of its dice.

# More letters than Gordo's five are taken as free to repeat a size, which only admits more.
_MOST_DISTINCT_LETTERS = 5


@dataclass(frozen=True, slots=True)
class Plan:
    free_dice: list[Fates]
    letters: list[Letter]
    distinct_sizes: bool

    def every_fates(self) -> Iterator[Fates]:
        yield from self.free_dice
        for letter in self.letters:
            for dice in letter.values():
                yield from dice

    def steps(self) -> int:
        """Roughly how many times the table of totals is shifted to follow this plan."""
        orders = 2 ** (len(self.letters) - 1) if self.distinct_sizes else 1
        return orders * sum(map(len, self.every_fates()))

    def span(self, points: str) -> tuple[int, int]:
        """Bounds on every running total of one of a fate's two kinds of points."""

        def furthest(pick: Callable[..., int], dice: list[Fates]) -> int:
            return sum(pick(0, *(getattr(fate, points) for fate in fates)) for fates in dice)

        low, high = (
            furthest(pick, self.free_dice)
            + sum(pick(furthest(pick, dice) for dice in each.values()) for each in self.letters)
            for pick in (min, max)
        )
        return low, high


def fate_finders(lineups: Iterable[Lineup]) -> list[FateFinder]:
    """Dizzy Focus dice can force a pass on the very first turn, whatever their faces."""
    has_focus = any(Focus.code in skill_codes(lineup) for lineup in lineups)
    return [fates_of, fates_with_no_attack] if has_focus else [fates_of]


def plan_side(own: Lineup, rival: Lineup, find_fates: FateFinder) -> Plan:
    skills, barred = skill_codes(rival), _barred_sizes(own)
    fixed = [die for die in own.recipe if not die.shape.letter]
    free = [fates for die in fixed for fates in find_fates(die, skills)]
    names = sorted({die.shape.letter for die in own.recipe if die.shape.letter})
    distinct = isinstance(own.special, UniqueSwing) and 1 < len(names) <= _MOST_DISTINCT_LETTERS
    letters = []
    for name in names:
        dice = [die for die in own.recipe if die.shape.letter == name]
        letter = {
            size: [fates for die in dice for fates in find_fates(die.picked(size), skills)]
            for size in SWING_RANGES[name]
            if size not in barred
        }
        ways = set(map(tuple, letter.values()))
        if not distinct and (len(ways) == 1 or all(len(way) == 1 for way in ways)):
            # Nothing ties these dice together: there is only one, or the size makes no odds.
            free += [frozenset().union(*options) for options in zip(*ways, strict=True)]
        else:
            letters.append(letter)
    return Plan(free, letters, distinct)


def _barred_sizes(lineup: Lineup) -> set[int]:
    if not isinstance(lineup.special, UniqueSizes):
        return set()
    return {die.size for die in lineup.in_play if die.shape.kind is Kind.PLAIN}
