"""Plays rounds to their end by rule of thumb. Points are seat 0's: 2 for a win and 1 for a tie."""

from games.bots.fast.compiler import compiled
from games.bots.fast.layout import ATTACKS, SAVED, SHADOW, SIZE, SLOTS, TRAITS, VALUE, Board
from games.bots.fast.rules import (
    dice_of,
    is_decided,
    list_attacks,
    lowest_slot,
    roll,
    scramble,
    stakes,
    starter,
)
from games.bots.fast.weights import FOR_FACE_TAKEN, FOR_REROLL, FOR_STAKE


@compiled
def appeal(board: Board, attackers: int, targets: int) -> int:
    total = FOR_STAKE * stakes(board, targets)
    while targets:
        total += FOR_FACE_TAKEN * board[VALUE + lowest_slot(targets)]
        targets &= targets - 1
    while attackers:
        slot = lowest_slot(attackers)
        attackers &= attackers - 1
        if not board[TRAITS + slot] & SHADOW:
            total += FOR_REROLL * (board[SIZE + slot] + 1 - 2 * board[VALUE + slot])
    return total


@compiled
def best_attack(board: Board, mine: int, theirs: int) -> int:
    """The attack with the most appeal, or 0 if there is none."""
    best = most = 0
    for index in range(ATTACKS, list_attacks(board, mine, theirs, ATTACKS)):
        attack = board[index]
        score = appeal(board, attack & mine, attack & theirs)
        if not best or score > most:
            best, most = attack, score
    return best


@compiled
def play_out(board: Board, alive: int, lead: int, mover: int, luck: int) -> int:
    turn, passes = 1, 0
    while passes < 2 and not is_decided(board, alive, lead):
        mine, theirs = dice_of(mover, alive), dice_of(1 - mover, alive)
        if not mine or not theirs:
            break
        attack = best_attack(board, mine, theirs)
        passes = 0 if attack else passes + 1
        lead += stakes(board, attack & theirs) * (1 - 2 * mover)
        alive ^= attack & theirs
        roll(board, attack & mine, luck, turn)
        mover, turn = 1 - mover, turn + 1
    return (lead > 0) + (lead >= 0)


@compiled
def play_on(
    board: Board, alive: int, lead: int, mover: int, unrolled: int, count: int, seed: int
) -> int:
    """The points from `count` playouts, each begun by rolling the `unrolled` dice."""
    points = 0
    for playout in range(count):
        luck = scramble(seed + playout)
        for slot in range(SLOTS):
            board[VALUE + slot] = board[SAVED + slot]
        roll(board, unrolled, luck, 0)
        points += play_out(board, alive, lead, mover, luck)
    for slot in range(SLOTS):
        board[VALUE + slot] = board[SAVED + slot]
    return points


@compiled
def play_rounds(board: Board, alive: int, lead: int, count: int, seed: int) -> int:
    """The points from `count` whole rounds, each with its opening roll."""
    points = 0
    for playout in range(count):
        luck = scramble(seed + playout)
        roll(board, alive, luck, 0)
        points += play_out(board, alive, lead, starter(board, alive, luck & 1), luck)
    return points
