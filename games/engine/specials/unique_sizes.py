from collections.abc import Mapping

from brawlboard.core.i18n import gettext_noop
from fighters.recipes import Kind
from games.engine.dice import Die, Row
from games.engine.specials.base import Special


class UniqueSwing(Special):
    id = "UniqueSwing"
    fighters: tuple[str, ...] = ("Guillermo", "Oregon")
    name = gettext_noop("Different swing sizes")
    rule = gettext_noop("This fighter must give each swing letter a different size.")

    def size_fault(self, swing: Mapping[str, int], dice: Row) -> str | None:
        return self.text if len(set(swing.values())) < len(swing) else None


class UniqueSizes(UniqueSwing):
    id = "UniqueSizes"
    fighters = ("Gordo",)
    name = gettext_noop("No two sizes alike")
    rule = gettext_noop(
        "This fighter must give each swing letter a size that no other letter and no other die of "
        "his has. He must refuse an Auxiliary swing die lettered V to Z."
    )

    def refuses(self, auxiliary: Die) -> bool:
        return auxiliary.shape.kind is Kind.SWING and auxiliary.shape.letter in set("VWXYZ")

    def size_fault(self, swing: Mapping[str, int], dice: Row) -> str | None:
        if any(die.size in swing.values() for die in dice if not die.shape.letter):
            return self.text
        return super().size_fault(swing, dice)
