"""The dynamic drop-in order."""

from collections.abc import Sequence

from tournaments.formats.brackets.shape import drop_in_order
from tournaments.formats.pairing.matching import cheapest_matching


def order_avoiding_rematches(winners_round: int, met: Sequence[Sequence[bool]]) -> list[int]:
    """For each losers match, who drops into it. `met[arrival][match]` marks a rematch.

    Fewest rematches now, then fewest that could come a round later, then nearest the fixed order.
    """
    count = len(met)
    fixed = drop_in_order(winners_round, count)

    def cost(match: int, arrival: int) -> int:
        now, next_round = met[arrival][match], met[arrival][match ^ 1]
        return (now * (count + 1) + next_round) * (count + 1) + (fixed[match] != arrival)

    if not any(cost(match, arrival) for match, arrival in enumerate(fixed)):
        return fixed
    edges = [(m, count + a, cost(m, a)) for m in range(count) for a in range(count)]
    return [arrival - count for _match, arrival in cheapest_matching(2 * count, edges) or []]
