"""A rating that allows for the strength of the opponents met. It never affects a rank.

This is Wesley Colley's method, over rounds. A player's edge over the average is

    edge = ((won - lost) / 2 + the opponents' edges, one for each round) / (rounds + 2)

which is one linear equation for each player, and the equations have exactly one solution.
"""

from collections.abc import Callable, Iterable
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from tournaments.formats.history import Badge

AVERAGE, SCALE = 500, 1000
IMAGINED_ROUNDS = 2  # One won and one lost against an average player, so a short record says less.
# Each step reads every match once, so capping them keeps the work linear.
MOST_STEPS = 100
SETTLED = 1e-18

Duel = tuple[Badge, Badge, int, int]  # Two players, and the rounds that each won.
Vector = NDArray[np.float64]


def ratings(duels: Iterable[Duel]) -> dict[Badge, int]:
    """For everyone who has played a round."""
    table = np.fromiter(chain.from_iterable(duels), np.int64).reshape(-1, 4)
    one, other, won, lost = table[table[:, 2] + table[:, 3] > 0].T
    # From here on each match is two rows: one as each of its players saw it.
    badges, player = np.unique(np.concatenate([one, other]), return_inverse=True)
    rival, rounds = np.roll(player, len(one)), np.tile(won + lost, 2)

    def totals(figures: NDArray) -> Vector:
        return np.bincount(player, figures).astype(np.float64)

    diagonal = totals(rounds) + IMAGINED_ROUNDS
    edges = _solve(
        lambda edges: diagonal * edges - totals(rounds * edges[rival]),
        diagonal,
        totals(np.concatenate([won - lost, lost - won])) / 2,
    )
    # Rounded twice, so that level players on an exact half both go the same way.
    rated = AVERAGE + (SCALE * edges).round(4).round().astype(int)
    return dict(zip(badges.tolist(), rated.tolist(), strict=True))


def _solve(apply: Callable[[Vector], Vector], diagonal: Vector, target: Vector) -> Vector:
    """The vector that `apply` turns into `target`, by conjugate gradients."""
    solution = direction = np.zeros_like(target)
    residual, last_error = target, 1.0
    for _step in range(MOST_STEPS):
        scaled = residual / diagonal
        error = (residual * scaled).sum()
        if error < SETTLED:
            break
        direction = scaled + direction * (error / last_error)
        effect = apply(direction)
        stride = error / (direction * effect).sum()
        solution, residual = solution + stride * direction, residual - stride * effect
        last_error = error
    return solution
