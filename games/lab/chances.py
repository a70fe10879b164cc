"""How the chance of winning rose and fell through a recorded round."""

from collections.abc import Sequence

from games.bots.strong.search import chances_after
from games.engine import Move, Round

WORK_IN_ALL = 15_000  # About a second on the general engine.


def chances_through(moves: Sequence[tuple[Round, Move]]) -> list[list[float]]:
    """Each seat's chance as each move is declared, before its dice are rolled."""
    return [chances_after(state, move, 0, WORK_IN_ALL // len(moves)) for state, move in moves]
