from collections import Counter
from typing import Any

from rehearsal.ledger import Ledger
from rehearsal.reckoning.common import Standings, with_ranks

ORDER = ("tables_won", "rounds_won", "points")


def standings(ledger: Ledger) -> Standings:
    rows: dict[int, dict[str, Any]] = {player: dict.fromkeys(ORDER, 0) for player in ledger.players}
    for sitting in ledger.sittings:
        wins: Counter[int] = Counter()
        for points in sitting:
            highest = [player for player in points if points[player] == max(points.values())]
            wins.update(highest if len(highest) == 1 else [])
        for player in sitting[0]:
            rows[player]["tables_won"] += wins[player] == max(wins.values())
            rows[player]["rounds_won"] += wins[player]
            rows[player]["points"] += sum(points[player] for points in sitting)
    return with_ranks(rows, {player: [row[key] for key in ORDER] for player, row in rows.items()})
