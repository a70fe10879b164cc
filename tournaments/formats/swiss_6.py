"""Swiss-6: each player must use several different fighters. Another format does the pairing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from tournaments.formats.base import wins_needed
from tournaments.formats.forecast import Forecast
from tournaments.formats.history import Badge, Entrant, History
from tournaments.formats.options import Choice, Number, Switch
from tournaments.formats.paired import ROOM_OPTIONS, Fixture, PairedFormat, Repairs
from tournaments.formats.round_robin import ROUND_ROBIN_OPTIONS, RoundRobin, groups_of
from tournaments.formats.swiss import SWISS_OPTIONS, SWISS_TIEBREAKS, Swiss
from tournaments.standings.metrics import ROUND_ROBIN_TIEBREAKS, TIEBREAKS
from tournaments.standings.ranks import Standing
from tournaments.standings.workings import Working


def may_repeat(used: Collection[str], *, matches_after: int, distinct: int) -> bool:
    """Whether enough matches follow this one to reach the number without its help."""
    return len(set(used)) + matches_after >= distinct


def repeats_too_often(picks: Sequence[str], *, distinct: int) -> bool:
    """There is one pick a match. Any that is still blank may turn out to be a new fighter."""
    return len(set(picks) - {""}) + picks.count("") < min(distinct, len(picks))


class Swiss6(PairedFormat):
    id = "swiss-6"
    name = gettext_noop("Swiss-6")
    summary = gettext_noop("Pick a fighter in secret for each match, and use six different ones.")
    guide = gettext_noop(
        "Matches are paired as in a round robin or a Swiss. Pick on your card before each one: "
        "neither pick is shown until both are in. You may repeat a fighter only while you can "
        "still reach the number of different ones that the event asks for."
    )
    picks_fighters = True
    fixed_at_start = ("pairing", *RoundRobin.fixed_at_start)
    options = (
        wins_needed(3),
        Number(
            key="distinct_fighters",
            label=gettext_noop("Different fighters"),
            help=gettext_noop("How many each player must use during the event."),
            default=6,
            highest=100,
        ),
        Choice(
            key="pairing",
            label=gettext_noop("Pairing"),
            choices={RoundRobin.id: RoundRobin.name, Swiss.id: Swiss.name},
            default=RoundRobin.id,
        ),
        Switch(
            key="require_picks",
            label=gettext_noop("Require both picks"),
            help=gettext_noop("No result but a forfeit is taken until both fighters are named."),
            default=False,
            offered=True,
            folded=True,
        ),
        *ROUND_ROBIN_OPTIONS,
        *SWISS_OPTIONS,
        replace(
            SWISS_TIEBREAKS,
            metrics=TIEBREAKS | ROUND_ROBIN_TIEBREAKS,
            help=gettext_noop(
                "Round difference and rounds won are for a round robin, head-to-head and batting "
                "average for either pairing, and the rest for Swiss. With none of its own, a "
                "pairing uses its usual ones."
            ),
        ),
        *ROOM_OPTIONS,
    )

    def with_defaults(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        # 1.0.0 stored every setting that it had, and its round robin took no notice of this one.
        is_from_1_0 = "round_minutes" in settings and "meetings" not in settings
        if is_from_1_0 and settings.get("pairing") == RoundRobin.id:
            settings = {key: value for key, value in settings.items() if key != "tiebreaks"}
        return super().with_defaults(settings)

    def meets_again(self, settings: Mapping[str, Any]) -> bool:
        return self.pairing(settings).meets_again(settings)

    def ignores_seeds(self, settings: Mapping[str, Any]) -> bool:
        return self.pairing(settings).ignores_seeds(settings)

    def roster_cautions(self, roster: Sequence[Entrant], settings: Mapping[str, Any]) -> list[str]:
        return self.pairing(settings).roster_cautions(roster, settings)

    def pairing(self, settings: Mapping[str, Any]) -> PairedFormat:
        return Swiss() if settings["pairing"] == Swiss.id else RoundRobin()

    def cautions(self, history: History) -> list[str]:
        cautions = self.pairing(history.settings).cautions(history)
        rivals = min(map(len, groups_of(history).values())) - 1
        matches = self.planned_rounds(history) or rivals * history.settings["meetings"]
        details = {"matches": matches, "distinct": history.settings["distinct_fighters"]}
        if matches < details["distinct"]:
            message = _(
                "Players have fewer matches (%(matches)d) than the %(distinct)d fighters that "
                "they must use, so every pick must be a different fighter."
            )
            cautions.append(message % details)
        return cautions

    def begin(self, badges: Sequence[Badge], settings: Mapping[str, Any], seed: int) -> History:
        return self.pairing(settings).begin(badges, settings, seed)

    def admit(self, history: History, badge: Badge) -> Entrant:
        return self.pairing(history.settings).admit(history, badge)

    def planned_rounds(self, history: History) -> int | None:
        return self.pairing(history.settings).planned_rounds(history)

    def forecast(self, players: int, settings: Mapping[str, Any], minutes: float) -> Forecast:
        return self.pairing(settings).forecast(players, settings, minutes)

    def next_round(self, history: History) -> list[Fixture]:
        return self.pairing(history.settings).next_round(history)

    def late_fixtures(self, history: History, *, take_bye: bool) -> list[Fixture]:
        return self.pairing(history.settings).late_fixtures(history, take_bye=take_bye)

    def repairs(self, history: History) -> Repairs:
        return self.pairing(history.settings).repairs(history)

    def round_name(self, history: History, bracket: str, number: int) -> str:
        return self.pairing(history.settings).round_name(history, bracket, number)

    def columns(self, history: History) -> Mapping[str, str]:
        return self.pairing(history.settings).columns(history)

    def standings(self, history: History) -> list[Standing]:
        return self.pairing(history.settings).standings(history)

    def workings(self, history: History, badge: Badge) -> list[Working]:
        return self.pairing(history.settings).workings(history, badge)
