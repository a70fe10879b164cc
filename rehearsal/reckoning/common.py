from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import floor
from typing import Any

from rehearsal.ledger import Bout

Standings = dict[int, dict[str, Any]]  # By badge, under the API's keys.


def batting_average(card: Sequence[Bout]) -> Fraction:
    played = sum(bout.rounds_won + bout.rounds_lost for bout in card)
    return Fraction(sum(bout.rounds_won for bout in card), played or 1)


def record(card: Sequence[Bout]) -> dict[str, Any]:
    won, lost = sum(bout.rounds_won for bout in card), sum(bout.rounds_lost for bout in card)
    thousandths = floor(batting_average(card) * 1000 + Fraction(1, 2))
    return {
        "matches_won": sum(bout.won for bout in card),
        "matches_drawn": sum(bout.drawn for bout in card),
        "matches_lost": sum(not bout.won and not bout.drawn for bout in card),
        "rounds_won": won,
        "rounds_lost": lost,
        "average": f"{thousandths / 1000:.3f}".removeprefix("0") if won + lost else None,
    }


def with_ranks(rows: Standings, merits: Mapping[int, Any]) -> Standings:
    """A rank is 1 plus the number who did better. A player with no merit has none."""
    ranks = {
        player: 1 + sum(other > merit for other in merits.values())
        for player, merit in merits.items()
    }
    return {player: row | {"rank": ranks.get(player)} for player, row in rows.items()}
