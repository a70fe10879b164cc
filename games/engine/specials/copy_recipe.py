from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from fighters.recipes import parse_recipe
from games.engine.dice import Row
from games.engine.notation import blank_die
from games.engine.specials.base import Rival, Special

NOBODY_TO_COPY = "(4) (4) (10) (12) (X)"


class CopyRecipe(Special):
    id = "CopyRecipe"
    fighters = ("Echo", "Zero")
    name = gettext_noop("Copies the opponent")
    rule = gettext_noop(
        "Plays the whole game with the opponent's printed dice, but not their special. With "
        "nobody to copy, plays (4) (4) (10) (12) (X)."
    )
    copies_recipe = True

    def dice(self, printed: Row, rivals: Sequence[Rival]) -> Row:
        for rival in rivals:
            if not rival.special.copies_recipe:
                return rival.dice
        return tuple(map(blank_die, parse_recipe(NOBODY_TO_COPY).dice))
