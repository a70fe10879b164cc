"""Every size that a die can have when it is scored."""

from collections.abc import Iterator
from functools import lru_cache

from games.engine import Die
from games.engine.skills.berserk import Berserk


@lru_cache(maxsize=1024)
def final_forms(die: Die) -> frozenset[Die]:
    """What a die can become in a round. An Option die may start it at either size."""
    waiting = [die.picked(size) for size in die.shape.options] or [die]
    seen = set(waiting)
    while waiting:
        for changed in _changes(waiting.pop()):
            if changed not in seen:
                seen.add(changed)
                waiting.append(changed)
    return frozenset(seen)


def _changes(die: Die) -> Iterator[Die]:
    """One step at a time, in any order, which allows all that play does and a little more."""
    skills = die.skills
    if Berserk.code in skills.codes and not die.shape.wildcard:
        yield die.losing(Berserk.code).shaped(die.shape.split()[0])
    yield from map(die.picked, skills.next_sizes(die))
    if skills.keeps_value:
        return  # It is never rerolled.
    for draw in skills.random_sizes:
        yield from map(die.picked, draw(die))
    for step in skills.steps:
        yield step(die)
