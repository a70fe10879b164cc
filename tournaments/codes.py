"""The random codes that players carry."""

import re
import secrets

# No 0, 1, I, L or O, which are misread on a badge.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
PRIVATE_CODE_LENGTH = 12
CHALLENGE_CODE_LENGTH = 5


def new_token() -> str:
    # Hexadecimal, so that no token starts with a dash or loses its end to a chat app's markup.
    return secrets.token_hex(16)


def new_private_code() -> str:
    return _random_code(PRIVATE_CODE_LENGTH)


def new_challenge_code() -> str:
    return _random_code(CHALLENGE_CODE_LENGTH)


def tidy_code(typed: str) -> str:
    """A code as it is kept, whatever case, spaces and dashes it was typed with."""
    return re.sub(r"[^0-9A-Z]", "", typed.upper())


def in_groups(code: str) -> str:
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def _random_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))
