"""Stealing a captured die, in place of an attack."""

from collections.abc import Iterator

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from games.engine.dice import Die, replaced
from games.engine.errors import Illegal
from games.engine.moves import PICKPOCKET, Move, die_at
from games.engine.resolution import Outcome
from games.engine.rolling import Roller
from games.engine.sides import Side


def pickpockets_between(mine: Side, theirs: Side, seat: int, defender: int) -> Iterator[Move]:
    for index, thief in enumerate(mine.dice):
        for aim, loot in enumerate(theirs.captured):
            if not _fault(thief, loot, seat):
                yield Move(PICKPOCKET, (index,), defender, (aim,))


def resolve_pickpocket(move: Move, mine: Side, theirs: Side, roller: Roller, seat: int) -> Outcome:
    """Check an attempt by `seat` on the captures of `move.defender` and make it."""
    if len(move.attackers) != 1 or len(move.targets) != 1 or move.fire or move.turbo:
        raise Illegal(_("A pickpocket uses one die against one captured die, with no skills."))
    index, aim = move.attackers[0], move.targets[0]
    thief, loot = die_at(mine.dice, index), die_at(theirs.captured, aim)
    if fault := _fault(thief, loot, seat):
        raise Illegal(_(fault) % {"thief": thief.label, "loot": loot.label})

    thief = roller.bare(thief, seat, index)
    # The captured die keeps its old face, by which it may be scored.
    stolen = thief.value > roller.bare(loot, move.defender, aim).value
    loot = loot._replace(tried_by=(*loot.tried_by, seat))
    mine = mine.holding(replaced(mine.dice, index, thief))
    if stolen:
        mine = mine._replace(captured=(*mine.captured, loot))
        left = theirs.captured[:aim] + theirs.captured[aim + 1 :]
    else:
        left = replaced(theirs.captured, aim, loot)
    return Outcome(mine, theirs._replace(captured=left), extra_turn=False)


def _fault(thief: Die, loot: Die, seat: int) -> str | None:
    if thief.size != loot.size:
        return gettext_noop("%(thief)s cannot steal %(loot)s, which is another size.")
    if thief.dizzy or thief.skills.sidelined:
        return gettext_noop("%(thief)s cannot steal while it is dizzy or on the sideline.")
    if seat in loot.tried_by:
        return gettext_noop("This player has already tried for that %(loot)s this round.")
    return None
