"""A rating that allows for the strength of the opponents met. It never affects a rank.

This is Wesley Colley's method, over rounds. A player's edge over the average is

    edge = ((won - lost) / 2 + the opponents' edges, one for each round) / (rounds + 2)

which is one linear equation for each player, and the equations have exactly one solution.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import itemgetter, mul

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
    rivals: dict[Badge, list[Badge]] = defaultdict(list)  # One for each round.
    margin: dict[Badge, int] = defaultdict(int)
    for one, other, won, lost in duels:
        if rounds := won + lost:
            rivals[one] += [other] * rounds
            rivals[other] += [one] * rounds
            margin[one] += won - lost
            margin[other] -= won - lost

    # Sorted, so that even the rounding errors are the same whatever order results came in.
    place = {badge: index for index, badge in enumerate(sorted(rivals))}
    # Each also takes a zero from the end, since `itemgetter` gives no tuple for one item.
    met = [itemgetter(*sorted(map(place.__getitem__, rivals[badge])), -1) for badge in place]
    diagonal = [float(len(rivals[badge]) + IMAGINED_ROUNDS) for badge in place]

    def apply(edges: Vector) -> Vector:
        padded = [*edges, 0.0]
        return [
            weight * edge - sum(rivals_edges(padded))
            for weight, edge, rivals_edges in zip(diagonal, edges, met, strict=True)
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
