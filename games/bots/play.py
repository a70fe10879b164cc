"""Whole games played by bots."""

import random
from collections.abc import Iterable, Sequence

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.bots.registry import seat_bots
from games.engine import Match, Phase, RandomDice, match_record
from games.engine.reading import Json

# A Trip can be compulsory and yet never succeed, so some hand-written dice fight for ever.
LONGEST_ROUND = 10_000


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
    moves = 0
    while not match.over:
        moves = moves + 1 if match.phase is Phase.MOVE else 0
        if moves > LONGEST_ROUND:
            message = _(
                "These fighters did not finish a round in %(most)d moves. The rules can force a "
                "Trip that never succeeds, as with t(R)? against k(14)."
            )
            raise Refused(message % {"most": LONGEST_ROUND})
        seat = match.awaiting[0]
        match = match.apply(seat, bots[seat].decide(match, seat, rng), dice)
    return match_record(match)
