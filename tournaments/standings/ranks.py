"""Putting players in order."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from operator import itemgetter

from tournaments.formats.history import Badge
from tournaments.standings.tally import Tally


@dataclass(frozen=True, slots=True)
class Standing:
    """`figures` holds what the format adds, such as points. `rank` is None until there is one."""

    badge: Badge
    tally: Tally
    figures: Mapping[str, Fraction | float] = field(default_factory=dict)
    rank: int | None = None
    still_in: bool = False  # In a bracket, where a rank comes only with going out.
    earlier: Tally | None = None  # From the stages before this one, in an event's standings.

    def ranked(self, place: int) -> "Standing":
        # `dataclasses.replace` takes five times as long, for every player after every result.
        return Standing(self.badge, self.tally, self.figures, place, self.still_in, self.earlier)


def rank(standings: Iterable[Standing], merit: Callable[[Standing], tuple]) -> list[Standing]:
    """Highest merit first. Level players share a rank and the next is skipped: 1, 2, 2, 4."""
    judged = sorted(((merit(each), each) for each in standings), key=itemgetter(0), reverse=True)
    ranked: list[Standing] = []
    for _, level in groupby(judged, key=itemgetter(0)):
        place = len(ranked) + 1
        ranked += [standing.ranked(place) for _, standing in level]
    return ranked
