"""Exact endgames on the general engine, with any skills and at any table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from games.bots.strong.options import legal_moves
from games.bots.strong.trials import share
from games.engine import Ask, Move, RollNeeded, Round, ScriptedDice

LONGEST_LINE = 8  # Trip dice can miss for ever.
QUIET_SKILLS = frozenset("cdfgnpqswzIFM#")  # No roll changes what such a die takes or is worth.

Chances = Sequence[float]  # One for each seat.


class TooLarge(Exception):
    """The endgame cannot be solved within the steps allowed."""


class Solver:
    """Tries every move and every roll. Each seat plays for its own best chance."""

    def __init__(self, steps: int) -> None:
        self.steps_left = steps

    def chances(self, state: Round, depth: int = 0) -> Chances:
        if state.over:
            result = state.result()
            return [share(result, seat) for seat in range(len(state.sides))]
        if depth > LONGEST_LINE:
            raise TooLarge
        outcomes = (self.chances_after(state, move, depth) for move in legal_moves(state))
        return max(outcomes, key=lambda chances: chances[state.mover])

    def chances_after(self, state: Round, move: Move, depth: int = 0) -> Chances:
        totals = [0.0] * len(state.sides)
        for likelihood, after in self._outcomes(state, move):
            for seat, chance in enumerate(self.chances(after, depth + 1)):
                totals[seat] += likelihood * chance
        return totals

    def _outcomes(self, state: Round, move: Move) -> Iterator[tuple[float, Round]]:
        scripts: list[tuple[float, tuple[int, ...]]] = [(1.0, ())]
        while scripts:
            likelihood, rolled = scripts.pop()
            self.steps_left -= 1
            if self.steps_left < 0:
                raise TooLarge
            try:
                after = state.play(move, ScriptedDice(rolled))
            except RollNeeded as needed:
                ways = _ways_to_roll(needed.ask)
                each = likelihood / ways.total()
                scripts += [(each * count, (*rolled, number)) for number, count in ways.items()]
                continue
            if after.over and _rolls_cannot_score(state):
                yield 1.0, after
                return
            yield likelihood, after


def _rolls_cannot_score(state: Round) -> bool:
    """Whether a move that ends the round comes to the same, whatever its attackers then roll."""
    dice = [die for side in state.sides for die in side.dice]
    return not state.rules.options and all(die.skills.codes <= QUIET_SKILLS for die in dice)


def _ways_to_roll(ask: Ask) -> Counter[int]:
    if ask.kind == "face" and ask.die:
        faces = (range(1, half + 1) for half in ask.die.shape.halves if half)
        return Counter(map(sum, product(*faces)))
    return Counter(ask.choices)
