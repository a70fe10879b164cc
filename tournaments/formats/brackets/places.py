"""A place is 1 plus the number who lasted longer."""

from bisect import bisect_right

from tournaments.formats.brackets.bracket import Bracket, Node, Vacancy
from tournaments.formats.brackets.shape import FINAL, THIRD_PLACE, Side, Spot, drop_in_round

Depth = tuple[int, int]
"""How far somebody got: the round that put them out, and then 1 for winning third place."""


def places(bracket: Bracket) -> dict[int, int]:
    """The place of everyone who is out, and of the champion. Others have none yet.

    Matches still to be played are counted too, so a place is right from the moment it is given.
    """
    exits = [
        departure
        for spot, node in bracket.nodes.items()
        for departure in _exits(bracket, spot, node)
    ]
    depths = sorted(depth for _player, depth in exits)
    entered = sum(seed is not None for seed in bracket.seeds)
    found = {
        # First place is for the winner of the last match alone, even when nobody won it.
        player: max(2, 1 + entered - bisect_right(depths, depth))
        for player, depth in exits
        if player is not None
    }
    return found if bracket.champion is None else found | {bracket.champion: 1}


def _exits(bracket: Bracket, spot: Spot, node: Node) -> list[tuple[int | None, Depth]]:
    """Who leaves the bracket at this match. None is somebody who will."""
    double = FINAL in bracket.nodes
    last = bracket.decider.round
    if not double and spot == THIRD_PLACE:
        beaten = _beaten(node) if node.is_contested else []
        third = [] if node.winner is Vacancy.NOBODY else [_player(node.winner)]
        return [(p, (last - 1, 0)) for p in beaten] + [(p, (last - 1, 1)) for p in third]
    if not node.is_contested:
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
