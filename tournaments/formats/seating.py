"""Table numbers. They are given out after pairing, so a fixed table changes nobody's opponent."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count

from tournaments.formats.history import Badge


def assign_tables(
    matches: Sequence[Sequence[Badge | None]],
    fixed: Mapping[Badge, int],
    taken: Collection[int],
    first: int = 1,
) -> list[int]:
    """A table for each match. When both players have a fixed one, the lower number is used."""
    used = set(taken)
    claimed: dict[int, int] = {}
    for index, players in enumerate(matches):
        wanted = {fixed[badge] for badge in players if badge in fixed and badge is not None} - used
        if wanted:
            claimed[index] = min(wanted)
            used.add(claimed[index])
    # A fixed table is kept clear even while its player is not at it.
    used.update(fixed.values())
    free = (table for table in count(first) if table not in used)
    return [claimed.get(index) or next(free) for index in range(len(matches))]
