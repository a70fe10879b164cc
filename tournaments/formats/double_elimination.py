"""Double elimination: a first loss sends you to the losers bracket, and a second home."""

from collections.abc import Mapping
from typing import Any

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from tournaments.formats.base import wins_needed
from tournaments.formats.brackets.shape import Shape, Side, double_shape
from tournaments.formats.elimination import FINALS_OPTIONS, Elimination
from tournaments.formats.history import History
from tournaments.formats.options import Choice, Switch
from tournaments.formats.paired import ROOM_OPTIONS


class DoubleElimination(Elimination):
    id = "double-elimination"
    name = gettext_noop("Double elimination")
    summary = gettext_noop("A bracket in which it takes two losses to put you out.")
    guide = gettext_noop(
        "Your first loss moves you to the losers bracket, whose winner meets the unbeaten player "
        "in the final. If the unbeaten player loses that, there is usually a second final."
    )
    options = (
        wins_needed(3),
        Switch(
            key="reset",
            label=gettext_noop("Play a second final if needed"),
            help=gettext_noop("If the losers' champion wins the final, both have lost once."),
            default=True,
        ),
        Choice(
            key="drop_ins",
            label=gettext_noop("Where losers drop in"),
            help=gettext_noop("Choosing as you go avoids more rematches, but cannot be printed."),
            choices={
                "fixed": gettext_noop("Fixed from the start"),
                "dynamic": gettext_noop("Chosen after each round"),
            },
            default="fixed",
        ),
        Switch(
            key="grand_final",
            label=gettext_noop("Play a grand final"),
            help=gettext_noop(
                "Otherwise the unbeaten player is first, and the losers' champion second."
            ),
            default=True,
            folded=True,
        ),
        *FINALS_OPTIONS,
        *ROOM_OPTIONS,
    )

    def shape(self, rounds: int, settings: Mapping[str, Any]) -> Shape:
        return double_shape(rounds, dynamic=settings["drop_ins"] == "dynamic")

    def round_name(self, history: History, bracket: str, number: int) -> str:
        if bracket == Side.FINAL:
            return _("Grand final") if number == 1 else _("Grand final reset")
        name = _("Losers round %(number)d") if bracket == Side.LOSERS else None
        return (name or _("Winners round %(number)d")) % {"number": number}
