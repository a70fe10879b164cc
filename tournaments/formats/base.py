"""What every format answers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from tournaments.formats.forecast import Forecast
from tournaments.formats.history import Badge, History, Placed
from tournaments.formats.options import Number, Option
from tournaments.standings.ranks import Standing
from tournaments.standings.workings import Working


def wins_needed(default: int) -> Number:
    return Number(
        key="wins_needed",
        label=gettext_noop("Rounds to win a match"),
        help=gettext_noop("2 is best of three, and 3 is best of five."),
        default=default,
        highest=20,
    )


class Format(ABC):
    id: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str]
    guide: ClassVar[str] = ""  # What a player should know of it, for the site's Rules.
    options: ClassVar[tuple[Option, ...]]
    paired: ClassVar[bool] = True
    # Whether a match is a table of any size, with a `TableReport` in place of an `Outcome`.
    multiplayer: ClassVar[bool] = False
    # Whether one match's result decides who plays in another. Such a match cannot be drawn.
    advances_winners: ClassVar[bool] = False
    # Whether fighters are picked for each match, so that a player's own stands for nothing.
    picks_fighters: ClassVar[bool] = False
    # The columns that this format adds to the standings: a key of `Standing.figures`, and a label.
    figures: ClassVar[Mapping[str, str]] = {}

    # What the pages ask, so that none of them has to know which format it is showing.
    has_rounds: ClassVar[bool] = True
    takes_challenges: ClassVar[bool] = False
    needs_fighter: ClassVar[bool] = False
    allows_forfeits: ClassVar[bool] = True
    ranks_by_average: ClassVar[bool] = False
    records_wins_and_losses: ClassVar[bool] = True  # Or else each seat's points.
    has_seating_order: ClassVar[bool] = False
    matches_label: ClassVar[str] = gettext_noop("Matches")

    def with_defaults(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        return {option.key: option.default for option in self.options} | dict(settings)

    def check_settings(self, settings: Mapping[str, Any]) -> None:  # noqa: B027
        """Raises BadSetting for settings that do not go together. Most formats have none."""

    def summary_for(self, settings: Mapping[str, Any]) -> str:
        """The `summary`, where settings can make it untrue. It is translated."""
        return _(self.summary)

    def length_of(
        self, match: Placed, settings: Mapping[str, Any], state: Mapping[str, Any]
    ) -> int:
        """The rounds that it takes to win this match."""
        return int(settings["wins_needed"])

    def lengths(self, settings: Mapping[str, Any]) -> set[int]:
        """Every length that a match may have."""
        return {settings["wins_needed"]}

    def length_note(self, settings: Mapping[str, Any]) -> str:
        """A sentence on the matches whose length is not the usual one, if there are any."""
        return ""

    def meets_again(self, settings: Mapping[str, Any]) -> bool:
        """Whether two players may be given another match as soon as they finish one."""
        return self.advances_winners

    def columns(self, history: History) -> Mapping[str, str]:
        """The `figures` that are worth showing under this stage's settings."""
        return self.figures

    def workings(self, history: History, badge: Badge) -> list[Working]:
        """The arithmetic behind one player's rank, in the order that it is applied."""
        return []

    def forecast(self, players: int, settings: Mapping[str, Any], minutes: float) -> Forecast:
        """What a stage of so many would take. Only one with no end of its own fills `minutes`."""
        raise NotImplementedError  # Not abstract: only a format that is in a preset needs it.

    @abstractmethod
    def standings(self, history: History) -> list[Standing]:
        """Every entrant, best first."""
