"""What a change does beyond the obvious.

A service makes the change, and says what follows from it with `note`. A command prints those lines
afterwards. A page shows them first: `pages.asking_first` takes the change back until they have a
go-ahead. So each line is worded to be true both before and after.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

_noted: ContextVar[list[str] | None] = ContextVar("consequences", default=None)


class NeedsGoAhead(Exception):
    """No refusal, so that it passes the view and reaches the door, which asks the question."""

    def __init__(self, lines: Sequence[str], button: str, back: str, kept: dict[str, str]) -> None:
        self.lines, self.button, self.back, self.kept = lines, button, back, kept


def note(*consequences: object) -> None:
    if (lines := _noted.get()) is not None:
        lines.extend(line for line in map(str, consequences) if line not in lines)


@contextmanager
def noting() -> Iterator[list[str]]:
    """Collects what is noted in the block. It may be nested, and one that fails leaves nothing."""
    lines: list[str] = []
    outer = _noted.set(lines)
    try:
        yield lines
    finally:
        _noted.reset(outer)
    note(*lines)


def mark_of(consequences: Sequence[object]) -> str:
    """A go-ahead carries this, so that it holds only for the list that was shown."""
    return hashlib.sha256(ascii(list(map(str, consequences))).encode()).hexdigest()[:16]
