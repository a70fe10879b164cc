"""What one player can choose before a round, and the points that each choice can lead to.

A setup is a size for each swing letter and Option die, and the Reserve dice that are in. A set of
setups is an integer with a bit for each.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import prod

from games.engine import Die, Lineup, Shape
from games.engine.lineups import RESERVE
from games.engine.skills.reserve import Reserve
from games.scorecheck.fates import OUT_OF_PLAY, Fate, Fates
from games.scorecheck.plan import FateFinder

Choice = tuple[str, int | str]  # ("in", a die's index), ("size", a die's index or a letter).
Endings = dict[Fate, int]  # A whole side's fate, and the setups from which it can come.

# A choice that would pass these is taken as made afresh each round, which only admits more.
_MOST_SETUPS = 4096
_MOST_RESERVES = 6
_WORK_LIMIT = 150_000


@dataclass(frozen=True, slots=True)
class Setups:
    every: int
    making: dict[Choice, dict[int, int]]  # For each choice and answer, the setups that give it.
    with_reserves: dict[frozenset[Choice], int]

    @property
    def opening(self) -> int:
        return self.with_reserves[frozenset()]

    def after_loss(self, before: int) -> int:
        """The loser picks every size again, and may bring in one more Reserve die."""
        held = [dice for dice, setups in self.with_reserves.items() if setups & before]
        return sum(
            setups
            for dice, setups in self.with_reserves.items()
            if any(old <= dice and len(dice - old) <= 1 for old in held)
        )


@lru_cache(maxsize=512)
def setups_of(lineup: Lineup) -> Setups:
    followed: dict[Choice, Sequence[int]] = {}
    for choice, answers in _choices(lineup).items():
        if prod(map(len, followed.values())) * len(answers) <= _MOST_SETUPS:
            followed[choice] = answers
    every = (1 << prod(map(len, followed.values()))) - 1
    making, run = {}, 1
    for choice, answers in followed.items():
        # Setups are numbered as on an odometer, so an answer's bits are a run that repeats.
        first = every // ((1 << run * len(answers)) - 1) * ((1 << run) - 1)
        making[choice] = {answer: first << run * at for at, answer in enumerate(answers)}
        run *= len(answers)
    with_reserves: dict[frozenset[Choice], int] = {frozenset(): every}
    for choice in (each for each in making if each[0] == "in"):
        with_reserves = {
            dice | {choice} if is_in else dice: setups & making[choice][is_in]
            for dice, setups in with_reserves.items()
            for is_in in (False, True)
        }
    return Setups(every, making, with_reserves)


@lru_cache(maxsize=256)
def endings_of(lineup: Lineup, rival_skills: frozenset[str], find: FateFinder) -> Endings | None:
    """None when there are too many to list."""
    setups = setups_of(lineup)
    endings, work = {OUT_OF_PLAY: setups.every}, 0
    for index, die in enumerate(lineup.recipe):
        own: Endings = defaultdict(int)
        for form, where in _forms(setups, index, die):
            for fate in _together(find(form, rival_skills)) if form else [OUT_OF_PLAY]:
                own[fate] |= where
        work += len(endings) * len(own)
        if work > _WORK_LIMIT:
            return None
        grown: Endings = defaultdict(int)
        for (so_far, here), (fate, there) in product(endings.items(), own.items()):
            if both := here & there:
                grown[so_far.plus(fate)] |= both
        endings = dict(grown)
    return endings


def _choices(lineup: Lineup) -> dict[Choice, Sequence[int]]:
    reserves = lineup.waiting(RESERVE)
    choices: dict[Choice, Sequence[int]] = {}
    if len(reserves) <= _MOST_RESERVES:
        choices = {("in", index): (False, True) for index in reserves}
    for index, die in enumerate(lineup.recipe):
        # A Turbo Option die can end at either size, whichever it began at.
        if die.shape.letter or (die.shape.options and not die.skills.picks_size):
            choices["size", die.shape.letter or index] = sorted(set(die.shape.picks))
    return choices


def _forms(setups: Setups, index: int, die: Die) -> Iterator[tuple[Die | None, int]]:
    """Each way in which a die can start a round, with the setups that start it so."""
    present = setups.every
    if entered := setups.making.get(("in", index)):
        yield None, entered[False]
        die, present = die.losing(Reserve.code), entered[True]
    letter = die.shape.letter
    if sizes := setups.making.get(("size", letter or index)):
        for size, where in sizes.items():
            yield die.picked(size) if letter else die.shaped(Shape((size,))), present & where
    else:
        for form in map(die.picked, die.shape.picks) if letter else [die]:
            yield form, present


def _together(dice: list[Fates]) -> set[Fate]:
    """A Rage die and its replacement, as one."""
    joined = {OUT_OF_PLAY}
    for fates in dice:
        joined = {so_far.plus(fate) for so_far in joined for fate in fates}
    return joined
