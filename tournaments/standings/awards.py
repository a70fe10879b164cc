"""Who has earned the awards that follow from an event's results. Level players share one."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from tournaments.formats.history import Badge
from tournaments.standings.contests import ScoredContest

Key = TypeVar("Key")
Places = Mapping[Badge, int | None]


def most_matches(
    contests: Sequence[ScoredContest], eligible: Collection[Badge]
) -> dict[Badge, int]:
    """Nobody stands out where half of the players or more have played that many, as in a Swiss."""
    played = Counter(badge for each in contests for badge in each.players if badge in eligible)
    most = _highest(played)
    return most if 2 * len(most) < len(played) else {}


def best_newcomers(places: Places, newcomers: Collection[Badge]) -> list[Badge]:
    return list(_highest({badge: -place for badge in newcomers if (place := places.get(badge))}))


def biggest_upsets(contests: Sequence[ScoredContest], places: Places) -> list[tuple[Badge, Badge]]:
    """Each winner who finished the event furthest below somebody they beat, and that loser."""
    gaps = {
        (each.players[seat], loser): low - high
        for each in contests
        for seat in each.winners
        if (low := places.get(each.players[seat]))
        for rival, loser in enumerate(each.players)
        if rival not in each.winners and (high := places.get(loser)) and low > high
    }
    # Of equal gaps, the better scalp is the bigger upset.
    merits = {pair: (gap, -(places[pair[1]] or 0)) for pair, gap in gaps.items()}
    best = max(merits.values(), default=None)
    return [pair for pair, merit in merits.items() if merit == best]


def _highest(figures: Mapping[Key, int]) -> dict[Key, int]:
    best = max(figures.values(), default=0)
    return {key: figure for key, figure in figures.items() if figure == best}
