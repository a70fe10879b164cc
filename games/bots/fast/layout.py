"""How a duel is laid out in one array of whole numbers.

Each die has a slot: seat 0 has the first eight and seat 1 the next. A set of dice is a mask with a
bit for each slot. `board[FIELD + slot]` is one fact about one die.
"""

from collections.abc import MutableSequence

Board = MutableSequence[int]

ROW = 8
SLOTS = 2 * ROW
ROW_MASK = (1 << ROW) - 1

VALUE = 0
SIZE = VALUE + SLOTS
TWIN = SIZE + SLOTS  # The size of a twin's second half, or 0.
STAKE = TWIN + SLOTS  # The half points by which capturing the die moves the lead.
TRAITS = STAKE + SLOTS
SAVED = TRAITS + SLOTS  # The values that each playout starts from.

SHADOW, SPEED = 1, 2
NOBODY = -1  # In place of a seat.

# Working space.
STEPS_LEFT = SAVED + SLOTS
TEAMS = STEPS_LEFT + 1
TOTALS = TEAMS + (1 << ROW)
ATTACKS = TOTALS + (1 << ROW)  # Each is the mask of its attackers and targets together.
LENGTH = ATTACKS + 2 * ROW * (1 << ROW)
