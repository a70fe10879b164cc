"""The latest news and the log, one entry for each decision."""

from collections.abc import Collection, Sequence
from itertools import islice

from games.engine.wargame import Wargame, narrate

LOGGED_STEPS = 60  # The record has them all.
LATEST_STEPS = 2


def log_entries(game: Wargame, names: Sequence[str]) -> list[str]:
    """Newest first."""
    told = islice((step for step in reversed(game.steps) if step.events), LOGGED_STEPS)
    return [" ".join(narrate(game, step.events, names)) for step in told]


def latest_news(game: Wargame, log: Sequence[str], held: Collection[int]) -> list[str]:
    """The last entry, and the one before unless this screen has played since. Oldest first."""
    told = [step for step in game.steps[-LOGGED_STEPS:] if step.events]
    return list(reversed(log[: 1 if told and told[-1].seat in held else LATEST_STEPS]))
