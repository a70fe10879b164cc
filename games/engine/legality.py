"""Which attacks one side may make on another. Turn order is no concern here."""

from collections.abc import Iterator, Sequence

from brawlboard.core.i18n import gettext as _
from games.engine.attacks import ATTACK_TYPES, AttackType
from games.engine.dice import Die, Row
from games.engine.errors import Illegal
from games.engine.moves import Move, die_at
from games.engine.rolling import in_words
from games.engine.sides import Side


def attacks_between(
    mine: Side, theirs: Side, defender: int = 0, *, compulsory: bool = False
) -> Iterator[Move]:
    """Each legal attack once, found lazily, with its Fire and Turbo choices still to be made.

    `defender` is only written into the moves. `compulsory` leaves out the optional attacks.
    """
    ready = {
        index: die
        for index, die in enumerate(mine.dice)
        if not die.dizzy and not (compulsory and die.skills.sidelined)
    }
    lenders = {index: die for index, die in enumerate(mine.dice) if die.skills.lends}
    for kind in _types_in_reach(mine, theirs):
        attackers = {i: d for i, d in ready.items() if kind in d.skills.attacks[d.value & 1]}
        targets = {i: d for i, d in enumerate(theirs.dice) if kind not in d.skills.immune_to}
        if attackers and targets:
            for team, aims in kind.find(attackers, targets, lenders):
                yield Move(kind.id, team, defender, aims)


def _types_in_reach(mine: Side, theirs: Side) -> list[AttackType]:
    usable: set[AttackType] = set()
    invited: set[AttackType] = set()
    for die in mine.dice:
        usable |= die.skills.attacks[die.value & 1]
        invited |= die.skills.invites
    for die in theirs.dice:
        invited |= die.skills.invites
    usable -= mine.special.bars | theirs.special.immune_to
    return [
        kind
        for kind in ATTACK_TYPES.values()
        if kind in usable and (kind in invited or not kind.needs_invitation)
    ]


def must_attack(mine: Side, theirs: Side) -> bool:
    """Whether an attack exists that rules out a pass."""
    return any(attacks_between(mine, theirs, compulsory=True))


def check_attack(move: Move, mine: Side, theirs: Side) -> tuple[AttackType, Row, Row]:
    """Raise Illegal unless the attack is allowed. Gives its type, attackers and targets."""
    kind, attackers, targets = check_dice(move, mine, theirs)
    if kind.picks_size_first:
        attackers = (at_next_size(attackers[0], move.attackers[0], move),)
    fire = _fire_lent(move, mine, kind) if move.fire else 0
    if fire and kind.fits(attackers, targets, 0):
        raise Illegal(_("Fire may be used only for an attack that would be illegal without it."))
    if not kind.fits(attackers, targets, fire):
        raise Illegal(kind.explain(attackers, targets, fire))
    return kind, attackers, targets


def check_dice(move: Move, mine: Side, theirs: Side) -> tuple[AttackType, Row, Row]:
    """The part of `check_attack` that no number or choice affects."""
    kind = ATTACK_TYPES.get(move.type)
    if kind is None:
        raise Illegal(_("“%(type).40s” is not a type of attack.") % {"type": move.type})
    if len(move.attackers) not in kind.attacker_counts or (
        len(move.targets) not in kind.target_counts
    ):
        message = _("That is the wrong number of dice for a %(type)s attack. %(rule)s")
        raise Illegal(message % {"type": kind.title, "rule": kind.text})
    if kind in mine.special.bars:
        raise Illegal(mine.special.text)
    if kind in theirs.special.immune_to:
        raise Illegal(theirs.special.text)
    attackers, targets = [], []
    for index in move.attackers:
        die = die_at(mine.dice, index)
        if die.dizzy:
            raise Illegal(_("%(die)s is dizzy, and cannot attack this turn.") % {"die": die})
        if kind not in die.skills.attacks[die.value & 1]:
            message = _("%(die)s cannot make a %(type)s attack.")
            raise Illegal(message % {"die": die, "type": kind.title})
        attackers.append(die)
    for index in move.targets:
        die = die_at(theirs.dice, index)
        if kind in die.skills.immune_to:
            message = _("%(die)s cannot be the target of a %(type)s attack.")
            raise Illegal(message % {"die": die, "type": kind.title})
        targets.append(die)
    return kind, tuple(attackers), tuple(targets)


def at_next_size(die: Die, index: int, move: Move) -> Die:
    """An attacker at the size that its owner declared with the attack, if it has such a choice."""
    sizes: Sequence[int] = die.skills.next_sizes(die)
    if not sizes:
        return die
    size = dict(move.turbo).get(index)
    if size is None or size not in sizes:
        message = _("%(die)s needs its next size, which may be %(sizes)s.")
        raise Illegal(message % {"die": die.label, "sizes": in_words(sizes)})
    return die.picked(size)


def _fire_lent(move: Move, mine: Side, kind: AttackType) -> int:
    if not kind.takes_fire:
        raise Illegal(_("Fire cannot help a %(type)s attack.") % {"type": kind.title})
    lent = 0
    for index, value in move.fire:
        die = die_at(mine.dice, index)
        if not die.skills.lends or index in move.attackers:
            raise Illegal(_("%(die)s cannot lend points to this attack.") % {"die": die})
        check_turn_down(die, value)
        lent += die.value - value
    return lent


def check_turn_down(die: Die, value: int) -> None:
    if value != die.value and value not in die.lower_values:
        message = _("%(die)s cannot be turned down to %(value)d.")
        raise Illegal(message % {"die": die, "value": value})
