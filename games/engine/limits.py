"""Bounds on input, all well above anything that catalogue fighters produce."""

MAX_ROUNDS = 200  # A rule as well as a limit: the game is then cancelled.
MAX_STEPS = 100_000  # Moves and reactions in one game.
MAX_ROW = 40  # Dice in play for one player of a position.
MAX_CAPTURED = 320
MAX_ATTACKS = 50_000  # Listed for one position. Checking a move lists none.
MAX_FIRE_WAYS = 500_000  # Tried in one search for Skill attacks.
MAX_LINE_LENGTH = 16_000_000  # Characters in one position or record of a file.
