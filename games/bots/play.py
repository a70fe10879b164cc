"""Whole games played by bots."""

import random
from collections.abc import Iterable, Sequence

from games.bots.registry import seat_bots
from games.engine import Match, RandomDice, match_record
from games.engine.reading import Json


def play_game(
    fighters: Sequence[tuple[str, str]],
    *,
    seed: int,
    variant: str = "duel",
    wins_needed: int = 3,
    options: Iterable[str] = (),
    players: Sequence[str] | None = None,
) -> Json:
    """The record, with claims, of a game between fighters given by name and recipe."""
    match = Match.start(fighters, variant=variant, wins_needed=wins_needed, options=options)
    bots = seat_bots(players, len(fighters))
    rng = random.Random(seed)
    dice = RandomDice(rng)
    while not match.over:
        seat = match.awaiting[0]
        match = match.apply(seat, bots[seat].decide(match, seat, rng), dice)
    return match_record(match)
