"""A rating that allows for the strength of the opponents met. It never affects a rank.

This is Wesley Colley's method, over rounds. A player's edge over the average is

    edge = ((won - lost) / 2 + the opponents' edges, one for each round) / (rounds + 2)

which is one linear equation for each player, and the equations have exactly one solution.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import mul

from tournaments.formats.history import Badge

AVERAGE, SCALE = 500, 1000
IMAGINED_ROUNDS = 2  # One won and one lost against an average player, so a short record says less.
# Each step reads every pair once, so capping them keeps the work linear.
MOST_STEPS = 100
SETTLED = 1e-18

Duel = tuple[Badge, Badge, int, int]  # Two players, and the rounds that each won.
Vector = list[float]


def ratings(duels: Iterable[Duel]) -> dict[Badge, int]:
    """For everyone who has played a round."""
    rounds: dict[Badge, dict[Badge, int]] = defaultdict(lambda: defaultdict(int))
    margin: dict[Badge, int] = defaultdict(int)
    # Sorted, so that even the rounding errors are the same whatever order results came in.
    for one, other, won, lost in sorted(duels):
        if won + lost:
            rounds[one][other] += won + lost
            rounds[other][one] += won + lost
            margin[one] += won - lost
            margin[other] -= won - lost

    place = {badge: index for index, badge in enumerate(rounds)}
    rows = [([place[rival] for rival in met], list(met.values())) for met in rounds.values()]
    diagonal = [float(sum(counts) + IMAGINED_ROUNDS) for _rivals, counts in rows]

    def apply(edges: Vector) -> Vector:
        edge_of = edges.__getitem__
        return [
            weight * edge - sum(map(mul, counts, map(edge_of, rivals)))
            for weight, edge, (rivals, counts) in zip(diagonal, edges, rows, strict=True)
        ]

    edges = _solve(apply, diagonal, [margin[badge] / 2 for badge in place])
    # Rounded twice, so that level players on an exact half both go the same way.
    return {badge: AVERAGE + round(round(SCALE * edges[at], 4)) for badge, at in place.items()}


def _solve(apply: Callable[[Vector], Vector], diagonal: Vector, target: Vector) -> Vector:
    """The vector that `apply` turns into `target`, by conjugate gradients."""
    solution = direction = [0.0] * len(target)
    residual, last_error = target, 1.0
    for _step in range(MOST_STEPS):
        scaled = [each / weight for each, weight in zip(residual, diagonal, strict=True)]
        error = _dot(residual, scaled)
        if error < SETTLED:
            break
        direction = _add(scaled, direction, error / last_error)
        effect = apply(direction)
        stride = error / _dot(direction, effect)
        solution, residual = _add(solution, direction, stride), _add(residual, effect, -stride)
        last_error = error
    return solution


def _dot(one: Vector, other: Vector) -> float:
    return float(sum(map(mul, one, other)))


def _add(start: Vector, change: Vector, times: float) -> Vector:
    return [each + times * step for each, step in zip(start, change, strict=True)]
