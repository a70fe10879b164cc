"""The Fire and Turbo choices that an attack leaves to its maker."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from games.engine.attacks import ATTACK_TYPES
from games.engine.attacks.sums import fire_totals, loans
from games.engine.dice import Die
from games.engine.legality import check_dice
from games.engine.moves import Move
from games.engine.reading import Settings
from games.engine.resolution import size_choices
from games.engine.sides import Side


class Choices(NamedTuple):
    """All empty when the attack can be made as it stands."""

    fire_totals: tuple[int, ...]  # The points taken off in all must be one of these.
    fire: dict[int, Sequence[int]]  # For each die that may lend, the lower values open to it.
    turbo: dict[int, Sequence[int]]  # For each attacker that needs a size, the legal ones.


def attack_choices(move: Move, mine: Side, theirs: Side) -> Choices:
    """What is still to be chosen for one of the attacks that `attacks_between` lists."""
    kind, attackers, targets = check_dice(move, mine, theirs)
    turbo = size_choices(move, kind, mine, targets)
    if kind.picks_size_first:
        turbo = {
            index: [s for s in sizes if kind.fits([mine.dice[index].picked(s)], targets, 0)]
            for index, sizes in turbo.items()
        }
    lenders = _lenders(move, mine)
    if not kind.takes_fire or not lenders or kind.fits(attackers, targets, 0):
        return Choices((), {}, turbo)
    reachable = fire_totals(lenders.values())
    totals = tuple(
        total
        for total in range(1, reachable.bit_length())
        if reachable >> total & 1 and kind.fits(attackers, targets, total)
    )
    return Choices(totals, {index: die.lower_values for index, die in lenders.items()}, turbo)


def complete_attack(move: Move, mine: Side, theirs: Side, rng: random.Random | None = None) -> Move:
    """Make an attack's choices: at random, or else the least Fire and the largest sizes."""
    if move.type not in ATTACK_TYPES or not any(
        die.skills.lends or die.skills.picks_size for die in mine.dice
    ):
        return move
    choices = attack_choices(move, mine, theirs)
    turbo = tuple(
        (index, rng.choice(sizes) if rng else max(sizes)) for index, sizes in choices.turbo.items()
    )
    fire: Settings = ()
    if choices.fire_totals:
        total = rng.choice(choices.fire_totals) if rng else choices.fire_totals[0]
        fire = _share_out(total, _lenders(move, mine), rng)
    return move._replace(fire=fire, turbo=turbo)


def _lenders(move: Move, mine: Side) -> dict[int, Die]:
    return {
        index: die
        for index, die in enumerate(mine.dice)
        if die.skills.lends and index not in move.attackers and die.lower_values
    }


def _share_out(total: int, lenders: dict[int, Die], rng: random.Random | None) -> Settings:
    settings = []
    for index, die in list(lenders.items()):
        del lenders[index]
        rest = fire_totals(lenders.values())
        shares = [loan for loan in (0, *loans(die)) if loan <= total and rest >> (total - loan) & 1]
        share = rng.choice(shares) if rng else max(shares)
        total -= share
        if share:
            settings.append((index, die.value - share))
    return tuple(settings)
