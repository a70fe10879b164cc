from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from fighters.recipes import parse_die
from games.engine.dice import Row
from games.engine.notation import blank_die
from games.engine.specials.base import Rival, Special


class ExtraDie(Special):
    nemesis: str
    extra: str

    def dice(self, printed: Row, rivals: Sequence[Rival]) -> Row:
        if any(rival.name == self.nemesis for rival in rivals):
            return (*printed, blank_die(parse_die(self.extra)))
        return printed


class ExtraDieVsPappy(ExtraDie):
    id = "ExtraDieVsPappy"
    fighters = ("Bruno",)
    name = gettext_noop("Extra die against Pappy")
    rule = gettext_noop("Gains an (X) when he faces Pappy, at the same size as his other X die.")
    nemesis = "Pappy"
    extra = "(X)"


class ExtraDieVsBruno(ExtraDie):
    id = "ExtraDieVsBruno"
    fighters = ("Pappy",)
    name = gettext_noop("Extra die against Bruno")
    rule = gettext_noop("Gains a B(X) when he faces Bruno, at the same size as his other X die.")
    nemesis = "Bruno"
    extra = "B(X)"
