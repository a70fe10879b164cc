"""Dice as a page names them: `1-3` is seat 1's die 3, and `1-c0` its first captured die."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Protocol

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.engine import ATTACK_TYPES, Move, Side
from games.engine.limits import MAX_ATTACKS
from games.engine.moves import PICKPOCKET

_PICK = re.compile(r"([0-9]{1,3})-(c?)([0-9]{1,3})")


class Fight(Protocol):
    """What choosing a move needs to know. A `Round` is one, and so is a wargame's `Skirmish`."""

    @property
    def sides(self) -> Sequence[Side]: ...
    @property
    def mover(self) -> int: ...
    @property
    def can_pass(self) -> bool: ...
    @property
    def pass_may_reroll(self) -> bool: ...
    @property
    def can_surrender(self) -> bool: ...
    def prey(self, seat: int) -> Sequence[int]: ...
    def attacks(self) -> Iterator[Move]: ...
    def pickpockets(self) -> Iterator[Move]: ...


def pick_name(seat: int, index: int, *, captured: bool = False) -> str:
    return f"{seat}-{'c' if captured else ''}{index}"


def picks_of(move: Move, mover: int) -> list[str]:
    stealing = move.type == PICKPOCKET
    return [
        *(pick_name(mover, index) for index in move.attackers),
        *(pick_name(move.defender, index, captured=stealing) for index in move.targets),
    ]


def move_title(kind: str) -> str:
    if kind == PICKPOCKET:
        return _("Pickpocket")
    return _("%(type)s attack") % {"type": ATTACK_TYPES[kind].title}


def offered_moves(state: Fight) -> Iterator[Move]:
    """The mover's attacks and thefts, without those that would be a pointless question."""
    attacks = islice(state.attacks(), MAX_ATTACKS)
    return chain((move for move in attacks if not _same_as_power(move, state)), state.pickpockets())


def _same_as_power(move: Move, state: Fight) -> bool:
    if move.type != "skill" or len(move.attackers) > 1:
        return False
    attacker = state.sides[state.mover].dice[move.attackers[0]]
    target = state.sides[move.defender].dice[move.targets[0]]
    return attacker.value == target.value and not (attacker.skills.codes or target.skills.codes)


def moves_with(picks: Iterable[str], state: Fight) -> list[Move]:
    """Every legal move with exactly these dice.

    If there is none, the move that was most likely meant, for the engine to say what is wrong.
    """
    meant = _likeliest_move(picks, state)
    wanted = picks_of(meant, state.mover)
    return [move for move in offered_moves(state) if picks_of(move, state.mover) == wanted] or [
        meant
    ]


def _likeliest_move(picks: Iterable[str], state: Fight) -> Move:
    attackers, targets, rows = set(), set(), set()
    for pick in picks:
        parts = _PICK.fullmatch(pick)
        if parts is None:
            raise Refused(_("“%(pick).20s” is not a die on this table.") % {"pick": pick})
        seat, captured, index = int(parts[1]), bool(parts[2]), int(parts[3])
        if seat == state.mover and not captured:
            attackers.add(index)
        else:
            targets.add(index)
            rows.add((seat, captured))
    if not attackers or not targets:
        raise Refused(_("Pick at least one of your own dice, and a die to attack."))
    if len(rows) > 1:
        raise Refused(_("All the targets of an attack must be dice in play of one opponent."))
    defender, stealing = rows.pop()
    kind = PICKPOCKET if stealing else _likeliest_type(state, attackers, len(targets))
    return Move(kind, tuple(sorted(attackers)), defender, tuple(sorted(targets)))


def _likeliest_type(state: Fight, attackers: set[int], target_count: int) -> str:
    dice = [die for index, die in enumerate(state.sides[state.mover].dice) if index in attackers]
    fitting = [
        kind
        for kind in ATTACK_TYPES.values()
        if len(attackers) in kind.attacker_counts and target_count in kind.target_counts
    ]
    usable = [k for k in fitting if all(k in die.skills.attacks[die.value & 1] for die in dice)]
    return next((kind.id for kind in usable + fitting), "skill")
