"""Takes a duel from the engine to the fast path. Importing this loads numba, if it is there."""

from array import array

from games.bots.fast import endgame, layout, playouts
from games.bots.fast.layout import ROW
from games.engine import Move, Side
from games.engine.sides import Sides, worth

_BLANK = array("q", [0]) * layout.LENGTH


class FastDuel:
    """Two sides that `fits` has passed. Chances and wins are seat 0's, and a tie counts half."""

    def __init__(self, sides: Sides) -> None:
        self.board = board = _BLANK[:]
        self.alive = 0
        self.lead = sides[0].half_points - sides[1].half_points
        for seat, side in enumerate(sides):
            self._lay_out(side, seat * ROW)
        board[layout.SAVED : layout.SAVED + layout.SLOTS] = board[: layout.SLOTS]

    def _lay_out(self, side: Side, first_slot: int) -> None:
        board = self.board
        for slot, die in enumerate(side.dice, first_slot):
            codes = die.skills.codes
            self.alive |= 1 << slot
            board[layout.VALUE + slot] = die.value
            board[layout.SIZE + slot] = die.size
            board[layout.TWIN + slot] = die.size - die.shape.halves[0]
            board[layout.STAKE + slot] = sum(worth(die))
            board[layout.TRAITS + slot] = layout.SHADOW * ("s" in codes) | layout.SPEED * (
                "z" in codes
            )

    def wins_from_the_roll(self, count: int, seed: int) -> float:
        """Play whole rounds. The dice need not have been rolled."""
        return playouts.play_rounds(self.board, self.alive, self.lead, count, seed) / 2

    def wins_after(
        self, mover: int, move: Move, count: int, seed: int, fallible: int = layout.NOBODY
    ) -> float:
        return playouts.play_on(self.board, *self._after(mover, move), fallible, count, seed) / 2

    def chance_after(self, mover: int, move: Move, steps: int) -> float | None:
        """The exact chance with best play, or None if that takes more than `steps` to find."""
        self.board[layout.STEPS_LEFT] = steps
        chance = endgame.solve(self.board, *self._after(mover, move), layout.ATTACKS)
        return chance if self.board[layout.STEPS_LEFT] >= 0 else None

    def _after(self, mover: int, move: Move) -> tuple[int, int, int, int]:
        """The dice that are left, the lead, the next mover and the dice to be rolled."""
        taken = [(1 - mover) * ROW + index for index in move.targets]
        gain = sum(self.board[layout.STAKE + slot] for slot in taken)
        return (
            self.alive - sum(1 << slot for slot in taken),
            self.lead + (-gain if mover else gain),
            1 - mover,
            sum(1 << mover * ROW + index for index in move.attackers),
        )
