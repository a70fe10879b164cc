"""The ways in which a round at a table can close: who may have dice left, and whose captures."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine import Lineup, Side, prey_offset
from games.engine.rules import Rules
from games.engine.variants import Turn
from games.engine.variants.options import PICKPOCKETING, REROLL_ON_PASS

# The variants and options whose every ending is allowed for. Any other leaves points unchecked.
_SEATS_DECIDE_PREY = {"predator-prey", "rotating-prey-last-standing", "rotating-prey-first-out"}
_ANYONE_MAY_BE_PREY = {
    *("duel", "melee", "predator-prey-reseated"),
    *("ping-pong", "lights-out", "counterattack"),
}
FOLLOWED_RULES = {*_SEATS_DECIDE_PREY, *_ANYONE_MAY_BE_PREY, PICKPOCKETING.id, REROLL_ON_PASS.id}


class Closing(NamedTuple):
    standing: frozenset[int]  # The seats that must have dice left.
    may_stand: frozenset[int]
    needs_stall: bool  # A die that can force a pass must be left on the table.
    captors: tuple[tuple[int, ...], ...]  # For each seat, those who may hold its dice.


def closings(rules: Rules, lineups: Sequence[Lineup], round_index: int) -> Iterator[Closing]:
    seats = frozenset(range(len(lineups)))
    one_out = _sides(lineups, seats - {0})
    ends_early = rules.variant.is_knockout(one_out)
    for seat in sorted(seats):
        standing = seats - {seat} if ends_early else frozenset({seat})
        yield Closing(standing, standing, False, _captors(rules, lineups, round_index, standing))
    # Or everyone passes. Among ordinary dice the highest can always attack, unless it was
    # rerolled after its owner's pass.
    standing = seats if ends_early else frozenset()
    needs_stall = REROLL_ON_PASS.id not in rules.options
    yield Closing(standing, seats, needs_stall, _captors(rules, lineups, round_index, standing))


def _captors(
    rules: Rules, lineups: Sequence[Lineup], round_index: int, standing: frozenset[int]
) -> tuple[tuple[int, ...], ...]:
    seats = tuple(range(len(lineups)))
    turn = Turn(0, seats, prey_offset=prey_offset(round_index))

    def may_hold(captor: int, owner: int) -> bool:
        if PICKPOCKETING.id in rules.options:
            return True  # Even its first owner can steal a die back.
        if captor == owner or rules.variant.id in _ANYONE_MAY_BE_PREY:
            return captor != owner
        # A hunter reaches furthest once everyone who ends with no dice has gone out.
        sides = _sides(lineups, standing | {captor, owner})
        return owner in rules.variant.prey(sides, turn, captor)

    return tuple(tuple(each for each in seats if may_hold(each, owner)) for owner in seats)


def _sides(lineups: Sequence[Lineup], with_dice: frozenset[int]) -> tuple[Side, ...]:
    return tuple(
        Side(lineup.recipe if seat in with_dice else ()) for seat, lineup in enumerate(lineups)
    )
