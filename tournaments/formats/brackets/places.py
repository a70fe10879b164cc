"""A place is 1 plus the number who lasted longer."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable

from tournaments.formats.brackets.bracket import Bracket, Node, Vacancy
from tournaments.formats.brackets.shape import (
    FINAL,
    RESET,
    THIRD_PLACE,
    DropIn,
    LoserOf,
    Side,
    Source,
    Spot,
    WinnerOf,
    drop_in_round,
)

Depth = tuple[int, int]
"""How far somebody got: the round that put them out, and then 1 for winning third place."""

Exit = tuple[int | None, Depth]


def places(bracket: Bracket) -> dict[int, int]:
    """The place of everyone who is out, and of the champion. Others have none yet.

    Matches still to be played are counted too, so a place is right from the moment it is given.
    """
    exits, place_at = _exits_and_places(bracket)
    found = {
        player: place_at(depth)
        for leaving in exits.values()
        for player, depth in leaving
        if player is not None
    }
    return found if bracket.champion is None else found | {bracket.champion: 1}


def worst_places(bracket: Bracket) -> dict[Spot, int]:
    """For each match of an unplayed bracket, the place that both its players are sure of."""
    exits, place_at = _exits_and_places(bracket)
    worst = {RESET: 2}
    onward: dict[Source, int] = defaultdict(int)
    for spot, node in reversed(bracket.nodes.items()):
        if exits[spot]:
            worst[spot] = place_at(min(depth for _player, depth in exits[spot]))
        elif node.is_contested:
            worst[spot] = onward[LoserOf(spot)] or onward[DropIn(spot.round)]
        else:
            worst[spot] = onward[WinnerOf(spot)]
        for source in node.sources:
            onward[source] = max(onward[source], worst[spot])
    return worst


def _exits_and_places(bracket: Bracket) -> tuple[dict[Spot, list[Exit]], Callable[[Depth], int]]:
    exits = {spot: _exits(bracket, spot, node) for spot, node in bracket.nodes.items()}
    depths = sorted(depth for leaving in exits.values() for _player, depth in leaving)
    entered = sum(seed is not None for seed in bracket.seeds)
    # First place is for the winner of the last match alone, even when nobody won it.
    return exits, lambda depth: max(2, 1 + entered - bisect_right(depths, depth))


def _exits(bracket: Bracket, spot: Spot, node: Node) -> list[Exit]:
    """Who leaves the bracket at this match. None is somebody who will."""
    double = FINAL in bracket.nodes
    last = bracket.decider.round
    if not double and spot == THIRD_PLACE:
        beaten = _beaten(node) if node.is_contested else []
        third = [] if node.winner is Vacancy.NOBODY else [_player(node.winner)]
        return [(p, (last - 1, 0)) for p in beaten] + [(p, (last - 1, 1)) for p in third]
    if node.loser is Vacancy.NOBODY and not node.is_contested:
        return []
    if double:
        plays_on = spot.side != Side.LOSERS and spot != bracket.decider
    else:
        plays_on = THIRD_PLACE in bracket.nodes and spot.round == last - 1
    if plays_on and node.winner is not Vacancy.NOBODY:
        return []
    return [(player, (_round_reached(bracket, spot, double), 0)) for player in _beaten(node)]


def _round_reached(bracket: Bracket, spot: Spot, double: bool) -> int:
    if spot.side == Side.FINAL:
        return len(bracket.nodes)
    return drop_in_round(spot.round) if double and spot.side == Side.WINNERS else spot.round


def _beaten(node: Node) -> list[int | None]:
    return list(node.players) if node.winner is Vacancy.NOBODY else [_player(node.loser)]


def _player(occupant: int | Vacancy) -> int | None:
    return occupant if isinstance(occupant, int) else None
