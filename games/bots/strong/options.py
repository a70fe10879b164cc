"""The choices that a bot weighs, each complete and legal."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod

from games.bots.strong.instinct import INSTINCT, attacks_by_appeal
from games.engine import (
    ATTACK_TYPES,
    Illegal,
    Lineup,
    Move,
    Round,
    Sizes,
    attack_choices,
    complete_attack,
)
from games.engine.contest import Contest, Reaction
from games.engine.moves import PASS

TURBO_SIZES_WEIGHED = 3


def legal_moves(state: Round) -> list[Move]:
    """The mover's moves, the most appealing first. Moves that come to the same count once."""
    mine, distinct = state.sides[state.mover], dict[object, Move]()
    for attack in attacks_by_appeal(state):
        theirs = state.sides[attack.defender]
        attackers = tuple(mine.dice[index] for index in attack.attackers)
        targets = tuple(theirs.dice[index] for index in attack.targets)
        is_plain = not ATTACK_TYPES[attack.type].rolls_first and not any(
            die.skills.acts_after_attacks or die.skills.lends for die in mine.dice + targets
        )
        key = (attackers, attack.defender, targets, is_plain or attack.type)
        distinct.setdefault(key, attack)
    moves = [move for attack in distinct.values() for move in _completions(state, attack)]
    moves += state.pickpockets()
    if not moves or state.can_pass:
        moves.append(Move(PASS))
        if state.pass_may_reroll:
            moves += [Move(PASS, reroll=index) for index in range(len(mine.dice))]
    return moves


def _completions(state: Round, attack: Move) -> Iterator[Move]:
    """The attack with the least Fire, and with its Turbo dice large, middling and small."""
    mine, theirs = state.sides[state.mover], state.sides[attack.defender]
    move = complete_attack(attack, mine, theirs)
    if not move.turbo:
        yield move
        return
    offered = attack_choices(attack, mine, theirs).turbo
    picks = [spread(sorted(sizes, reverse=True), TURBO_SIZES_WEIGHED) for sizes in offered.values()]
    for place in range(max(map(len, picks))):
        sizes = (each[min(place, len(each) - 1)] for each in picks)
        yield move._replace(turbo=tuple(zip(offered, sizes, strict=True)))


def reactions(contest: Contest, seat: int) -> list[Reaction | None]:
    """Declining, each Chance die, and for Focus the least turn of one die or of them all."""
    found: list[Reaction | None] = [None]
    found += [Reaction(chance=index) for index in contest.chance_dice(seat)]
    lower = contest.focus_dice(seat)
    for group in [*((index,) for index in lower), tuple(lower)] if lower else []:
        for ceiling in range(max(lower[index][-1] for index in group), -1, -1):
            focus = tuple((index, _at_most(lower[index], ceiling)) for index in group)
            if contest.focus_wins(seat, focus):
                found.append(Reaction(focus=focus))
                break
    return list(dict.fromkeys(found))


def _at_most(values: Sequence[int], ceiling: int) -> int:
    return max(values[0], min(values[-1], ceiling))


def sizings(lineup: Lineup, most: int) -> list[Lineup]:
    """The lineup at up to `most` legal sets of sizes, spread over all that it may pick."""
    letters = lineup.swing_choices
    ranges: list[Sequence[int]] = [*letters.values(), *lineup.option_choices]
    while prod(map(len, ranges)) > most and len(widest := max(ranges, key=len)) > 2:
        place = ranges.index(widest)
        ranges[place] = spread([*letters.values()][place], len(widest) - 1)
    rng = random.Random(0)
    if prod(map(len, ranges)) <= most:
        picks = list(product(*ranges))
    else:
        picks = sorted({tuple(map(rng.choice, ranges)) for _pick in range(most)})
    found = []
    for pick in picks:
        with suppress(Illegal):
            swing = dict(zip(letters, pick, strict=False))
            found.append(lineup.sized(Sizes(swing, pick[len(letters) :])))
    return found or [lineup.sized(INSTINCT.choose_sizes(lineup, rng))]


def middling(lineup: Lineup) -> Lineup:
    """The lineup with its sizes near the middle of their ranges."""
    swing = {letter: sizes[len(sizes) // 3] for letter, sizes in lineup.swing_choices.items()}
    try:
        return lineup.sized(Sizes(swing, tuple(sizes[0] for sizes in lineup.option_choices)))
    except Illegal:
        return lineup.sized(INSTINCT.choose_sizes(lineup, random.Random(0)))


def spread(numbers: Sequence[int], most: int) -> list[int]:
    """Up to `most` of the numbers, evenly spaced and with both ends."""
    if len(numbers) <= most:
        return list(numbers)
    return [numbers[place * (len(numbers) - 1) // (most - 1)] for place in range(most)]
