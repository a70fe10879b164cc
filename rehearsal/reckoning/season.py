from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from rehearsal.ledger import Bout, Ledger
from rehearsal.reckoning.common import Standings, batting_average, record, with_ranks

THE_TABLE = 0


def standings(
    finished: Sequence[Standings],
    stages: Sequence[Ledger],
    *,
    place_points: Sequence[int] = (),
    best_events: int | None = None,
) -> Standings:
    """Takes each finished event's final standings, and the ledgers of all their stages."""
    earned: dict[int, list[int]] = defaultdict(list)
    for event in finished:
        ranks = {player: row["rank"] for player, row in event.items() if row["rank"]}
        for player, rank in ranks.items():
            if place_points:
                earned[player].append(sum(place_points[rank - 1 : rank]))
            else:
                earned[player].append(1 + sum(other > rank for other in ranks.values()))

    rows: dict[int, dict[str, Any]] = {}
    merits = {}
    for player in {player for event in finished for player in event}:
        card = [bout for stage in stages for bout in _rounds_played(stage, player)]
        points = sum(sorted(earned[player], reverse=True)[:best_events])
        rows[player] = {
            "points": points,
            "events": len(earned[player]),
            "average": record(card)["average"],
        }
        if earned[player]:
            merits[player] = (points, batting_average(card))
    return with_ranks(rows, merits)


def _rounds_played(stage: Ledger, player: int) -> list[Bout]:
    """At a table, a round that somebody else wins is lost. Forfeits have none, and byes no bout."""
    at_tables = [
        Bout(player, THE_TABLE, "W" if points[player] == max(points.values()) else "L")
        for sitting in stage.sittings
        for points in sitting
        if player in points
    ]
    return stage.card_of(player) + at_tables
