"""Carries out an attack between two sides. Rolls are made in the order that records list them."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from games.engine.attacks import AttackType, Clash
from games.engine.dice import Die, Row, assemble
from games.engine.errors import Illegal
from games.engine.legality import at_next_size, check_attack
from games.engine.moves import Move
from games.engine.rolling import Roller
from games.engine.sides import Side
from games.engine.skills import SKILLS, Effect, Strike


class Outcome(NamedTuple):
    mine: Side
    theirs: Side
    extra_turn: bool


def resolve_attack(move: Move, mine: Side, theirs: Side, roller: Roller, seat: int) -> Outcome:
    """Check an attack by `seat` on `move.defender` and make it. Raises Illegal."""
    kind, attackers, targets = check_attack(move, mine, theirs)
    if move.turbo:
        _check_no_stray_sizes(move, kind, mine, targets)
    row = list(mine.dice)
    for index, value in move.fire:
        if value != row[index].value:
            row[index] = roller.turn_down(row[index], value, seat, index)

    if kind.rolls_first:
        clash = kind.clash(
            attackers[0],
            targets[0],
            partial(roller.reroll, seat=seat, place=move.attackers[0]),
            partial(roller.reroll, seat=move.defender, place=move.targets[0]),
        )
    elif _is_uneventful(mine.dice + targets):
        return _simple_capture(move, row, targets, mine, theirs, roller, seat)
    else:
        clash = Clash(attackers, targets, captures=True)

    became, targets, extra_turn = _aftermath(move, kind, attackers, clash, roller, seat)
    their_row = _defenders_row(move, theirs.dice, clash, targets, roller)
    my_row = _attackers_row(row, became, roller, seat)
    captured = mine.captured + targets if clash.captures else mine.captured
    return Outcome(Side(my_row, captured, mine.special), theirs.holding(their_row), extra_turn)


def _is_uneventful(dice: Row) -> bool:
    for die in dice:  # noqa: SIM110 - all() on a generator takes three times as long.
        if die.skills.acts_after_attacks:
            return False
    return True


def _simple_capture(
    move: Move, row: list[Die], targets: Row, mine: Side, theirs: Side, roller: Roller, seat: int
) -> Outcome:
    """Most attacks come down to this: take the targets and reroll the attackers."""
    for index in move.attackers:
        row[index] = roller.reroll(row[index], seat, index)
    left = list(theirs.dice)
    for index in reversed(move.targets):
        del left[index]
    mine = assemble(Side, (tuple(row), mine.captured + targets, mine.special))
    theirs = assemble(Side, (tuple(left), theirs.captured, theirs.special))
    return assemble(Outcome, (mine, theirs, False))


def _aftermath(
    move: Move, kind: AttackType, attackers: Row, clash: Clash, roller: Roller, seat: int
) -> tuple[dict[int, Row], Row, bool]:
    """What each attacker became, what the targets became, and whether a turn was earned."""
    became, targets = {}, clash.targets
    extra_turn = kind.rolls_first and _earns_turn(clash.attackers)
    for place, index in enumerate(move.attackers):
        strike = Strike(kind, attackers[place], len(attackers) == 1, clash.captures)
        effect = _skill_effects(strike, Effect(clash.attackers[place : place + 1], targets))
        targets = effect.targets
        became[index] = _roll_attacker(effect, kind, move, roller, seat, index)
        extra_turn = extra_turn or effect.extra_turn or _earns_turn(became[index])
    return became, targets, extra_turn


def _skill_effects(strike: Strike, effect: Effect) -> Effect:
    """Let the skills that one attacker and its targets began with act, in their fixed order."""
    own = strike.attacker.skills.as_attacker
    provoked = [skill for target in effect.targets for skill in target.skills.as_target]
    for skill in sorted({*own, *provoked}, key=SKILLS.index):
        if skill in own:
            effect = skill.as_attacker(strike, effect)
        if skill in provoked:
            effect = skill.as_target(strike, effect)
    return effect


def size_choices(
    move: Move, kind: AttackType, mine: Side, targets: Row
) -> dict[int, Sequence[int]]:
    """For each attacker whose owner must declare its next size, the sizes on offer."""
    choices = {}
    for index in move.attackers:
        die = mine.dice[index]
        if not die.skills.picks_size or (kind.rolls_first and not kind.picks_size_first):
            continue
        if not kind.rolls_first:
            strike = Strike(kind, die, alone=len(move.attackers) == 1, captures=True)
            effect = _skill_effects(strike, Effect((die,), targets))
            if not effect.picks_size:
                continue
            die = effect.dice[0]
        if sizes := die.skills.next_sizes(die):
            choices[index] = sizes
    return choices


def _check_no_stray_sizes(move: Move, kind: AttackType, mine: Side, targets: Row) -> None:
    offered = size_choices(move, kind, mine, targets)
    for index, size in move.turbo:
        die = mine.dice[index] if index in move.attackers else None
        # A Turbo die of fixed size has one choice, which need not be written down but may be.
        restated = die and die.skills.picks_size and not die.shape.picks and size == die.size
        if index not in offered and not restated:
            message = _("The die with index %(index)d gets no new size in this attack.")
            raise Illegal(message % {"index": index})


def _roll_attacker(
    effect: Effect, kind: AttackType, move: Move, roller: Roller, seat: int, index: int
) -> Row:
    rolled = []
    for die in effect.dice:
        if effect.reshaped and (kind.rolls_first or die.skills.keeps_value):
            die = roller.bare(die, seat, index)
        elif not kind.rolls_first:
            die = at_next_size(die, index, move) if effect.picks_size else die
            die = roller.reroll(die, seat, index, draws_size=effect.draws_size)
        rolled.append(die)
    return tuple(rolled)


def _earns_turn(rolled: Row) -> bool:
    for die in rolled:
        for earns in die.skills.earns_turn:
            if earns(die):
                return True
    return False


def _defenders_row(move: Move, before: Row, clash: Clash, targets: Row, roller: Roller) -> Row:
    """Survivors as the attack left them, and a replacement for any captured die that has one."""
    row = list(before)
    removed = 0
    for place, index in enumerate(move.targets):
        fallen = clash.targets[place]
        if not clash.captures:
            row[index] = targets[place]
        elif heir := fallen.skills.heir(fallen):
            row[index - removed] = roller.bare(heir._replace(dizzy=False), move.defender, index)
        else:
            del row[index - removed]
            removed += 1
    return tuple(row)


def _attackers_row(before: list[Die], became: dict[int, Row], roller: Roller, seat: int) -> Row:
    row: list[Die] = []
    for index, die in enumerate(before):
        if index in became:
            row += became[index]
        elif die.skills.rerolls_when_idle:
            row.append(roller.reroll(die, seat, index))
        else:
            row.append(die)
    return tuple(row)
