"""The exact chance of winning a small endgame, over every move and every roll."""

from games.bots.fast.compiler import compiled
from games.bots.fast.layout import SIZE, STEPS_LEFT, TWIN, VALUE, Board
from games.bots.fast.rules import dice_of, is_decided, list_attacks, lowest_slot, stakes


@compiled
def solve(board: Board, alive: int, lead: int, mover: int, unrolled: int, free: int) -> float:
    """Seat 0's chance with best play, a tie counting half, once `unrolled` have been rolled.

    The board from index `free` on may be written to. The answer means nothing if the search has
    taken `board[STEPS_LEFT]` below zero.
    """
    board[STEPS_LEFT] -= 1
    mine, theirs = dice_of(mover, alive), dice_of(1 - mover, alive)
    as_it_stands = ((lead > 0) + (lead >= 0)) / 2
    if not mine or not theirs or board[STEPS_LEFT] < 0 or is_decided(board, alive, lead):
        return as_it_stands

    if unrolled:
        slot = lowest_slot(unrolled)
        shown, size, twin = board[VALUE + slot], board[SIZE + slot], board[TWIN + slot]
        total = 0.0
        for value in range(2 if twin else 1, size + 1):
            board[VALUE + slot] = value
            ways = min(value - 1, size + 1 - value, twin, size - twin) if twin else 1
            total += ways * solve(board, alive, lead, mover, unrolled & (unrolled - 1), free)
        board[VALUE + slot] = shown
        return total / ((size - twin) * max(twin, 1))

    end = list_attacks(board, mine, theirs, free)
    if end == free:  # A pass changes nothing, so the other seat's attacks decide what follows.
        mover, mine, theirs = 1 - mover, theirs, mine
        end = list_attacks(board, mine, theirs, free)
        if end == free:
            return as_it_stands
    best, ideal = float(mover), float(1 - mover)
    for index in range(free, end):
        taken, rolled = board[index] & theirs, board[index] & mine
        gain = stakes(board, taken) * (1 - 2 * mover)
        chance = solve(board, alive ^ taken, lead + gain, 1 - mover, rolled, end)
        best = min(best, chance) if mover else max(best, chance)
        if best == ideal:
            break
    return best
