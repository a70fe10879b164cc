"""What every table of a stage plays: the variant, its options and the target."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from games.engine import OPTIONS, VARIANTS, prey_offset
from games.engine.variants import Variant
from games.engine.variants.predator_prey import PredatorPrey
from games.engine.variants.rotating_prey import RotatingPrey
from games.engine.wargame import FOOT, LAYOUTS, WARGAME, Table, Terms, agree_terms
from games.engine.wargame.rules import WargameRules
from tournaments.formats.base import wins_needed
from tournaments.formats.options import BadSetting, Choice, Number, Switch, option_named

USUAL_TABLE_SIZE = 4
PLAYABLE: dict[str, Variant | WargameRules] = {**VARIANTS, WARGAME.id: WARGAME}

TABLE_SIZE = Number(
    key="table_size",
    label=gettext_noop("Players at a table"),
    help=gettext_noop("4 if left blank. Tables come as near as they can: 13 at 5 sit 5, 4 and 4."),
    lowest=2,
    highest=8,
)

TERMS_OPTIONS = (
    Choice(
        key="variant",
        label=gettext_noop("Variant"),
        choices={key: variant.name for key, variant in PLAYABLE.items()},
        default="melee",
    ),
    replace(wins_needed(3), help=gettext_noop("Not used in rotating prey or the wargame.")),
    *(
        Switch(key=key, label=option.name, help=option.rule, default=False)
        for key, option in OPTIONS.items()
    ),
    Choice(
        key="layout",
        label=gettext_noop("Wargame terrain"),
        choices={key: layout.name for key, layout in LAYOUTS.items()},
        default=next(iter(LAYOUTS)),
    ),
    Number(key="width", label=gettext_noop("Wargame table's width in feet"), default=3, highest=12),
    Number(key="depth", label=gettext_noop("Wargame table's depth in feet"), default=3, highest=12),
    Number(
        key="squad_size",
        label=gettext_noop("Wargame fighters for each player"),
        help=gettext_noop("Leave blank for 2, and 1 more for every 2 square feet."),
        highest=100,
    ),
    Number(
        key="vetoes",
        label=gettext_noop("Wargame vetoes for each player"),
        help=gettext_noop("Leave blank for 2 fewer than there are players."),
        lowest=0,
        highest=20,
    ),
)


@dataclass(frozen=True)
class TableTerms:
    settings: Mapping[str, Any]

    @classmethod
    def checked(cls, settings: Mapping[str, Any]) -> Self:
        """Refuses settings that are each possible, and do not go together."""
        terms = cls(settings)
        details = {"variant": terms.title, "fewest": terms.seats[0], "most": terms.seats[-1]}
        if terms.table_size not in terms.seats:
            problem = _("%(setting)s must be from %(fewest)d to %(most)d for %(variant)s.")
            raise BadSetting("table_size", problem, setting=TABLE_SIZE, **details)
        for key in terms.options:
            if key not in terms.variant.options:
                problem = _("%(setting)s is not an option of %(variant)s.")
                raise BadSetting(key, problem, setting=option_named(TERMS_OPTIONS, key), **details)
        if terms.is_wargame:
            try:
                terms.battle(terms.table_size)
            except Refused as refusal:
                raise BadSetting("squad_size", str(refusal)) from None
        return terms

    @property
    def variant(self) -> Variant | WargameRules:
        return PLAYABLE[self.settings["variant"]]

    @property
    def title(self) -> str:
        return self.variant.title

    @property
    def seats(self) -> range:
        return self.variant.seats

    @property
    def table_size(self) -> int:
        return int(self.settings["table_size"] or min(USUAL_TABLE_SIZE, self.seats[-1]))

    @property
    def options(self) -> list[str]:
        return [key for key in OPTIONS if self.settings[key]]

    @property
    def option_titles(self) -> list[str]:
        return [OPTIONS[key].title for key in self.options]

    @property
    def wins_needed(self) -> int:
        return int(self.settings["wins_needed"])

    @property
    def is_wargame(self) -> bool:
        return self.variant is WARGAME

    def fixed_rounds(self, seats: int) -> int | None:
        """How many rounds a table plays, or None when it plays until somebody has enough wins."""
        if self.is_wargame:
            return 1
        return seats - 1 if isinstance(self.variant, RotatingPrey) else None

    def prey(self, seats: int) -> list[list[int]]:
        """Each seat's prey as a round opens, where the seating alone decides it.

        There is a list for every round in rotating prey, and one for all rounds in predator-prey.
        """
        if isinstance(self.variant, RotatingPrey):
            offsets = [prey_offset(index) for index in range(seats - 1)]
        else:
            offsets = [1] if self.variant.id == PredatorPrey.id else []
        return [[(seat + offset) % seats for seat in range(seats)] for offset in offsets]

    def battle(self, seats: int) -> Terms:
        given = self.settings
        width, depth = given["width"] * FOOT, given["depth"] * FOOT
        return agree_terms(
            seats,
            Table(width, depth, LAYOUTS[given["layout"]].terrain(width, depth)),
            squad_size=given["squad_size"],
            vetoes=given["vetoes"],
            options=self.options,
        )
