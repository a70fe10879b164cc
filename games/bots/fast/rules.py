"""The rules of a duel on a board of numbers. Property tests hold them equal to the engine."""

from games.bots.fast.compiler import compiled
from games.bots.fast.layout import (
    ROW,
    ROW_MASK,
    SHADOW,
    SIZE,
    SLOTS,
    SPEED,
    STAKE,
    TEAMS,
    TOTALS,
    TRAITS,
    TWIN,
    VALUE,
    Board,
)

WORD = 0xFFFFFFFF


@compiled
def dice_of(seat: int, dice: int) -> int:
    return dice & (ROW_MASK << seat * ROW)


@compiled
def lowest_slot(dice: int) -> int:
    """The first slot of a set that is not empty."""
    bit = dice & -dice
    return (
        (bit & 0xAAAA != 0) + 2 * (bit & 0xCCCC != 0) + 4 * (bit & 0xF0F0 != 0) + 8 * (bit > 0xFF)
    )


@compiled
def highest_value(board: Board, dice: int) -> int:
    highest = 0
    while dice:
        highest = max(highest, board[VALUE + lowest_slot(dice)])
        dice &= dice - 1
    return highest


@compiled
def stakes(board: Board, dice: int) -> int:
    total = 0
    while dice:
        total += board[STAKE + lowest_slot(dice)]
        dice &= dice - 1
    return total


@compiled
def list_teams(board: Board, dice: int, most: int) -> int:
    """List the subsets of `dice` that add up to `most` or less, and say how many there are."""
    board[TEAMS] = board[TOTALS] = 0
    count = 1
    while dice:
        slot = lowest_slot(dice)
        dice &= dice - 1
        value = board[VALUE + slot]
        for team in range(count):
            if board[TOTALS + team] + value <= most:
                board[TEAMS + count] = board[TEAMS + team] | 1 << slot
                board[TOTALS + count] = board[TOTALS + team] + value
                count += 1
    return count


@compiled
def list_attacks(board: Board, mine: int, theirs: int, end: int) -> int:
    """Write each attack once, from index `end` on, and give the index after the last."""
    attackers = mine
    while attackers:
        slot = lowest_slot(attackers)
        attackers &= attackers - 1
        end = _list_solo_attacks(board, slot, theirs, end)
    teams = list_teams(board, mine, highest_value(board, theirs))
    while theirs:
        end = _list_sums(board, teams, lowest_slot(theirs), end)
        theirs &= theirs - 1
    return end


@compiled
def _list_solo_attacks(board: Board, slot: int, theirs: int, end: int) -> int:
    """Power, Shadow and Speed. Each includes the Skill attack of one die on its equal."""
    value, traits = board[VALUE + slot], board[TRAITS + slot]
    least, most = (value, board[SIZE + slot]) if traits & SHADOW else (0, value)
    if traits & SPEED:
        end = _list_sums(board, list_teams(board, theirs, value), slot, end)
    while theirs:
        aim = lowest_slot(theirs)
        theirs &= theirs - 1
        if least <= board[VALUE + aim] <= most:
            board[end] = 1 << slot | 1 << aim
            end += 1
    return end


@compiled
def _list_sums(board: Board, teams: int, slot: int, end: int) -> int:
    """Pair the die with each listed team of two or more that adds up to its value."""
    for index in range(teams):
        team = board[TEAMS + index]
        if board[TOTALS + index] == board[VALUE + slot] and team & (team - 1):
            board[end] = team | 1 << slot
            end += 1
    return end


@compiled
def is_decided(board: Board, alive: int, lead: int) -> bool:
    """Whether no captures that are left could change who is ahead. The lead is seat 0's."""
    least = most = lead
    while alive:
        slot = lowest_slot(alive)
        alive &= alive - 1
        change = board[STAKE + slot] if slot >= ROW else -board[STAKE + slot]
        least += min(change, 0)
        most += max(change, 0)
    return least > 0 or most < 0


@compiled
def scramble(number: int) -> int:
    """A 32-bit hash. No product passes 63 bits, so compiled code and Python agree."""
    number &= WORD
    number = (number ^ number >> 16) * 0x21F0AAAD & WORD
    number = (number ^ number >> 15) * 0x735A2D97 & WORD
    return number ^ number >> 15


@compiled
def roll(board: Board, dice: int, luck: int, turn: int) -> None:
    """A face depends only on luck, turn and slot, so rival moves can be tried on the same luck."""
    while dice:
        slot = lowest_slot(dice)
        dice &= dice - 1
        noise = scramble(luck + (turn * SLOTS + slot) * 0x9E3779B9)
        twin = board[TWIN + slot]
        value = 1 + (noise * (board[SIZE + slot] - twin) >> 32)
        if twin:
            value += 1 + (scramble(noise + 1) * twin >> 32)
        board[VALUE + slot] = value


@compiled
def starter(board: Board, alive: int, toss: int) -> int:
    """Who has the initiative: the seat with more dice on the lowest number where they differ."""
    for value in range(1, highest_value(board, alive) + 1):
        surplus, dice = 0, alive
        while dice:
            slot = lowest_slot(dice)
            dice &= dice - 1
            if board[VALUE + slot] == value:
                surplus += 1 if slot < ROW else -1
        if surplus:
            return 0 if surplus > 0 else 1
    return toss
