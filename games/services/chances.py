"""Asks the strongest bot how a recorded round stood, move by move, and keeps the answer."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from django.core.cache import cache

from games.bots.strong.options import spread
from games.bots.strong.thinker import thinker
from games.bots.strong.trials import share
from games.lab.chances import chances_through
from games.storyboard import Step

MOST_ESTIMATES = 40
CACHE_SECONDS = 3600


class Point(NamedTuple):
    step: int  # Counted from 1.
    chances: Sequence[float]  # One for each seat.


def chances_of_winning(*, steps: Sequence[Step]) -> list[Point] | None:
    """None if the bot is too busy. Empty for an unfinished round, so that it is no help in play."""
    ends = [
        Point(number, [share(step.event.result, seat) for seat in range(len(step.seats))])
        for number, step in enumerate(steps, 1)
        if step.event and step.event.result
    ]
    if not ends:
        return []
    estimates = _estimates(steps)
    return None if estimates is None else estimates + ends


def _estimates(steps: Sequence[Step]) -> list[Point] | None:
    moves = {
        number: (step.event.state, step.event.move)
        for number, step in enumerate(steps, 1)
        if step.event and step.event.state and step.event.move
    }
    numbers = spread(list(moves), MOST_ESTIMATES)
    chosen = [moves[number] for number in numbers]
    key = "chances-" + hashlib.sha256(repr(chosen).encode()).hexdigest()
    chances = cache.get(key) or thinker.ask(chances_through, chosen)
    if chances is None:
        return None
    cache.set(key, chances, CACHE_SECONDS)
    return list(map(Point, numbers, chances))
