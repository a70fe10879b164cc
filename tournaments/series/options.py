"""The settings of a series, for both `--set` and the desk's form."""

import re
from dataclasses import dataclass
from typing import Any

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from brawlboard.core.limits import MAX_PLAYERS
from tournaments.formats.options import Choice, Number, Option


@dataclass(frozen=True, kw_only=True)
class PointsOption(Option):
    def read(self, value: object) -> list[int]:
        is_list = isinstance(value, list | tuple)
        return list(super().read(self.in_words(value) if is_list else value))

    def parse(self, text: str) -> list[int]:
        parts = re.split(r"\s*,\s*|\s+", text)
        if len(parts) > MAX_PLAYERS or not all(re.fullmatch("[0-9]{1,6}", each) for each in parts):
            raise self.refuse(text, _("whole numbers with commas between, as in 10,7,5,3,1"))
        return [int(each) for each in parts]

    def in_words(self, value: Any) -> str:
        return ",".join(map(str, value))


SERIES_OPTIONS = (
    PointsOption(
        key="place_points",
        label=gettext_noop("Points for each place"),
        help=gettext_noop(
            "First place first, as in 10,7,5,3,1. If blank, a player earns 1, and 1 more for "
            "each player placed below them."
        ),
        default=(),
    ),
    Number(
        key="best_events",
        label=gettext_noop("Best events that count"),
        help=gettext_noop("Only so many of each member's events earn points. If blank, all do."),
    ),
    Choice(
        key="rank_by",
        label=gettext_noop("Rank the season by"),
        default="points",
        choices={
            "points": gettext_noop("Points"),
            "average": gettext_noop("Batting average"),
            "rating": gettext_noop("Rating"),
        },
    ),
)
