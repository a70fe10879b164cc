"""Playouts on the general engine, for whatever the fast path does not cover."""

import random
from collections.abc import Sequence

from games.bots.base import Bot
from games.bots.playout import play_out
from games.bots.strong.instinct import INSTINCT
from games.engine import Lineup, RandomDice, Roller, Round, RoundResult, Side
from games.engine.contest import Contest, leader_without_toss, open_contest
from games.engine.rules import Rules
from games.engine.sides import Sides

CLOSE_MARGIN = 20  # In half points.


def share(result: RoundResult, seat: int) -> float:
    """1 for a win and 0 for a loss. Those who tie divide the 1."""
    points = result.half_points
    return 1 / points.count(points[seat]) if points[seat] == max(points) else 0.0


def reward(result: RoundResult, seat: int) -> float:
    """The share, plus a part for the margin, which tells choices apart in fewer playouts."""
    points = result.half_points
    margin = points[seat] - max(points[:seat] + points[seat + 1 :])
    return share(result, seat) / 2 + margin / (abs(margin) + CLOSE_MARGIN)


def playout_cost(sides: Sides) -> int:
    """Roughly the work in one playout, in units of a move in a duel of five dice a side."""
    dice = sum(len(side.dice) for side in sides)
    return max(2, dice * len(sides) // 2 * max(10, *(2 * len(side.dice) for side in sides)) // 10)


def unrolled(lineups: Sequence[Lineup]) -> Sides:
    return tuple(Side(lineup.dice, (), lineup.special) for lineup in lineups)


def open_round(rules: Rules, blank: Sides, rng: random.Random) -> Contest:
    roller = Roller(RandomDice(rng))
    sides = tuple(side.holding(roller.row(side.dice, seat)) for seat, side in enumerate(blank))
    leader = leader_without_toss(rules, sides)
    return open_contest(rules, sides, roller.decks, rng.randrange(2) if leader is None else leader)


def settle(contest: Contest, round_index: int, rng: random.Random) -> Round:
    """Let everybody use Focus and Chance by rule of thumb, and begin play."""
    while (seat := contest.reactor) is not None:
        if reaction := INSTINCT.choose_reaction(contest, seat, rng):
            contest = contest.react(seat, reaction, Roller(RandomDice(rng), contest.decks))
        else:
            contest = contest.decline(seat)
    return contest.begin(round_index)


def play_round(
    rules: Rules, blank: Sides, round_index: int, rng: random.Random, policy: Bot = INSTINCT
) -> RoundResult:
    return play_out(settle(open_round(rules, blank, rng), round_index, rng), policy, rng)
