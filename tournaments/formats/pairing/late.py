"""Seating players in a round that has begun, without moving anybody who has a table."""

from collections.abc import Sequence
from functools import partial
from random import Random

from tournaments.formats.pairing.field import Field, Pair


def pair_latecomers(
    field: Field, *, waiting: Sequence[int], sitting_out: Sequence[int], rng: Random
) -> list[Pair]:
    """New meetings only. Somebody with the bye is asked last, and comes first in their pair."""
    queue = list(waiting)
    rng.shuffle(queue)
    queue.sort(key=field.points.__getitem__, reverse=True)
    queue += sitting_out
    pairs = []
    while queue and queue[0] not in sitting_out:
        player = queue.pop(0)
        unmet = [other for other in queue if not field.meetings(player, other)]
        rival = min(unmet, key=partial(field.are_clubmates, player), default=None)
        if rival is not None:
            queue.remove(rival)
            pairs.append((rival, player))
    return pairs
