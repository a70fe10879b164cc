"""Plays rounds to their end by rule of thumb. Points are seat 0's: 2 for a win and 1 for a tie."""

from games.bots.fast.compiler import compiled
from games.bots.fast.layout import NOBODY, SAVED, SLOTS, VALUE, Board
from games.bots.fast.policy import best_attack, hasty_attack
from games.bots.fast.rules import dice_of, is_decided, roll, scramble, stakes, starter


@compiled
def play_out(board: Board, alive: int, lead: int, mover: int, luck: int, fallible: int) -> int:
    """The `fallible` seat, if it is 0 or 1, makes half of its moves in haste."""
    turn, passes = 1, 0
    while passes < 2 and not is_decided(board, alive, lead):
        mine, theirs = dice_of(mover, alive), dice_of(1 - mover, alive)
        if not mine or not theirs:
            break
        if mover == fallible and luck >> turn % 32 & 1:
            attack = hasty_attack(board, mine, theirs, luck + turn * 1000)
        else:
            attack = best_attack(board, mine, theirs, -lead if mover else lead)
        passes = 0 if attack else passes + 1
        lead += stakes(board, attack & theirs) * (1 - 2 * mover)
        alive ^= attack & theirs
        roll(board, attack & mine, luck, turn)
        mover, turn = 1 - mover, turn + 1
    return (lead > 0) + (lead >= 0)


@compiled
def play_on(
    board: Board,
    alive: int,
    lead: int,
    mover: int,
    unrolled: int,
    fallible: int,
    count: int,
    seed: int,
) -> int:
    """The points from `count` playouts, each begun by rolling the `unrolled` dice."""
    points = 0
    for playout in range(count):
        luck = scramble(seed + playout)
        for slot in range(SLOTS):
            board[VALUE + slot] = board[SAVED + slot]
        roll(board, unrolled, luck, 0)
        points += play_out(board, alive, lead, mover, luck, fallible)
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
        points += play_out(board, alive, lead, starter(board, alive, luck & 1), luck, NOBODY)
    return points
