"""How a playout picks its attacks."""

from games.bots.fast.compiler import compiled
from games.bots.fast.layout import ATTACKS, SHADOW, SIZE, STAKE, TRAITS, VALUE, Board
from games.bots.fast.rules import list_attacks, lowest_slot, scramble, stakes
from games.bots.fast.weights import (
    FOR_EXPOSURE,
    FOR_FACE_TAKEN,
    FOR_REROLL,
    FOR_SAFETY,
    FOR_STAKE,
)


@compiled
def appeal(board: Board, attack: int, mine: int, theirs: int, slack: int) -> float:
    """`slack` is how much the mover can lose, in half points, and still win by a knockout."""
    score, highest, total = 0.0, 0, 0
    while theirs:
        slot = lowest_slot(theirs)
        theirs &= theirs - 1
        value = board[VALUE + slot]
        if attack >> slot & 1:
            score += FOR_STAKE * board[STAKE + slot] + FOR_FACE_TAKEN * value
        else:
            highest, total = max(highest, value), total + value
    safety = 1.0
    while mine:
        slot = lowest_slot(mine)
        mine &= mine - 1
        value, size, stake = board[VALUE + slot], board[SIZE + slot], board[STAKE + slot]
        if attack >> slot & 1:
            open_to_one, open_to_all = min(highest, size) / size, min(total, size) / size
            if not board[TRAITS + slot] & SHADOW:
                score += FOR_REROLL * (size + 1 - 2 * value)
        else:
            open_to_one, open_to_all = 1.0 * (value <= highest), 1.0 * (value <= total)
        score += FOR_EXPOSURE * open_to_all * max(0, min(stake, slack)) / slack
        if stake >= slack:
            safety *= 1 - open_to_one
    return score + FOR_SAFETY * safety


@compiled
def best_attack(board: Board, mine: int, theirs: int, ahead_by: int) -> int:
    """The attack with the most appeal, or 0 if there is none."""
    end = list_attacks(board, mine, theirs, ATTACKS)
    if end == ATTACKS + 1:
        return board[ATTACKS]
    best, most, slack = 0, 0.0, max(1, ahead_by + stakes(board, theirs))
    for index in range(ATTACKS, end):
        score = appeal(board, board[index], mine, theirs, slack)
        if not best or score > most:
            best, most = board[index], score
    return best


@compiled
def hasty_attack(board: Board, mine: int, theirs: int, whim: int) -> int:
    """Any of the attacks that score the most at once, or 0 if there is none."""
    best = most = 0
    for index in range(ATTACKS, list_attacks(board, mine, theirs, ATTACKS)):
        score = stakes(board, board[index] & theirs) * 256 + scramble(whim + index) % 256
        if not best or score > most:
            best, most = board[index], score
    return best
