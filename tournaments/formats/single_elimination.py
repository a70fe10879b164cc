"""Single elimination: one loss and you are out."""

from collections.abc import Mapping
from typing import Any

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from tournaments.formats.base import wins_needed
from tournaments.formats.brackets.shape import Shape, Side, single_shape
from tournaments.formats.elimination import FINALS_OPTIONS, Elimination
from tournaments.formats.history import History
from tournaments.formats.options import Switch
from tournaments.formats.paired import ROOM_OPTIONS


class SingleElimination(Elimination):
    id = "single-elimination"
    name = gettext_noop("Single elimination")
    summary = gettext_noop("A bracket in which one loss puts you out.")
    guide = gettext_noop(
        "Win, and you move on to the next round. If the bracket is not full, the best seeds get "
        "byes. A match cannot be drawn, and your place is 1 plus the number of players who lasted"
        " longer."
    )
    options = (
        wins_needed(3),
        Switch(
            key="third_place",
            label=gettext_noop("Play for third place"),
            help=gettext_noop("Otherwise the beaten semi-finalists share it."),
            default=False,
        ),
        *FINALS_OPTIONS,
        *ROOM_OPTIONS,
    )

    def shape(self, rounds: int, settings: Mapping[str, Any]) -> Shape:
        return single_shape(rounds, third_place=settings["third_place"])

    def round_name(self, history: History, bracket: str, number: int) -> str:
        if bracket == Side.LOSERS:
            return _("Third place")
        names = {0: _("Final"), 1: _("Semi-finals"), 2: _("Quarter-finals")}
        to_go = history.state.get("rounds", 0) - number
        return names.get(to_go) or super().round_name(history, bracket, number)
