"""What is agreed before a match: the variant, its options and the target."""

from collections.abc import Iterable
from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from games.engine.errors import Illegal
from games.engine.limits import MAX_ROUNDS
from games.engine.rolling import in_words
from games.engine.variants import VARIANTS, Variant


class Rules(NamedTuple):
    variant: Variant
    options: frozenset[str] = frozenset()
    wins_needed: int = 3


def agree_rules(
    variant: str, seats: int, options: Iterable[str] = (), wins_needed: int = 3
) -> Rules:
    """Raise Illegal unless the variant exists and allows these seats, options and target."""
    chosen = VARIANTS.get(variant)
    if chosen is None:
        message = _("“%(variant).40s” is not a variant. Choose from: %(known)s.")
        raise Illegal(message % {"variant": variant, "known": ", ".join(VARIANTS)})
    if seats not in chosen.seats:
        message = _("%(variant)s is for %(allowed)s players, not %(seats)d.")
        allowed = in_words(chosen.seats)
        raise Illegal(message % {"variant": chosen.title, "allowed": allowed, "seats": seats})
    options = frozenset(options)
    if unknown := options.difference(chosen.options):
        message = _("“%(option).40s” is not an option of %(variant)s, which has: %(known)s.")
        known = ", ".join(chosen.options)
        raise Illegal(message % {"option": min(unknown), "variant": chosen.title, "known": known})
    if chosen.uses_wins_needed and not 1 <= wins_needed <= MAX_ROUNDS:
        raise Illegal(_("The wins needed must be from 1 to %(most)d.") % {"most": MAX_ROUNDS})
    return Rules(chosen, options, wins_needed)
