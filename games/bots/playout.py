"""Plays a round out from the middle, with no record kept, for bots that look ahead."""

import random

from games.bots.base import Bot
from games.engine import RandomDice, Round, RoundResult

LONGEST_PLAYOUT = 200  # Trip dice can miss for a very long time. The score so far then stands.


def play_out(state: Round, policy: Bot, rng: random.Random) -> RoundResult:
    dice = RandomDice(rng)
    for _move in range(LONGEST_PLAYOUT):
        if state.over:
            break
        state = state.play(policy.choose_move(state, rng), dice)
    return state.result()
