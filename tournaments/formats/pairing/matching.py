"""The one door to rustworkx, which is slow to import and seldom needed."""

from collections.abc import Sequence


def cheapest_matching(
    size: int, edges: Sequence[tuple[int, int, int]]
) -> list[tuple[int, int]] | None:
    """Pair all of `range(size)` along (one, other, cost) edges at the least cost, if possible."""
    import rustworkx

    dearest = max((cost for _one, _other, cost in edges), default=0)
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(edges)
    found = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda cost: dearest + 1 - cost
    )
    if 2 * len(found) < size:
        return None
    return sorted((min(pair), max(pair)) for pair in found)
