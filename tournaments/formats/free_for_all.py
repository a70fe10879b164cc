"""Jeremy Bement's 24-hour tournament: anyone may challenge anyone."""

from collections.abc import Mapping
from math import comb
from typing import Any

from brawlboard.core.i18n import gettext_noop
from tournaments.formats.base import Format, wins_needed
from tournaments.formats.forecast import Forecast, sitting_minutes
from tournaments.formats.history import Badge, History
from tournaments.formats.options import Number
from tournaments.standings.ranks import Standing, rank
from tournaments.standings.tally import Tally, tally


class FreeForAll(Format):
    id = "free-for-all"
    name = gettext_noop("Free-for-all")
    summary = gettext_noop("Anyone challenges anyone, and the best batting average wins.")
    guide = gettext_noop(
        "Find an opponent, play, and report the result. You keep one fighter, and may meet each "
        "opponent a limited number of times. Your average is rounds won ÷ rounds played, and more"
        " rounds won breaks a tie."
    )
    paired = False
    has_rounds = False
    takes_challenges = True
    needs_fighter = True
    allows_forfeits = False
    ranks_by_average = True
    options = (
        wins_needed(2),
        Number(
            key="max_meetings",
            label=gettext_noop("Meetings allowed"),
            help=gettext_noop("How many times the same two players may meet."),
            default=3,
        ),
        Number(
            key="min_matches",
            label=gettext_noop("Matches needed for a rank"),
            help=gettext_noop(
                "Raise this for a real prize. At 1, somebody who wins one match 2–0 and goes "
                "home has an average that nobody can beat."
            ),
            default=1,
            lowest=0,
        ),
    )

    def forecast(self, players: int, settings: Mapping[str, Any], minutes: float) -> Forecast:
        sittings = int(minutes // sitting_minutes(settings["wins_needed"]))
        allowed = comb(players, 2) * settings["max_meetings"]
        return Forecast(0, min(allowed, sittings * (players // 2)), sittings, minutes)

    def standings(self, history: History) -> list[Standing]:
        return self.rank_tallies(tally(history), history)

    def rank_tallies(self, tallies: Mapping[Badge, Tally], history: History) -> list[Standing]:
        """Needs only the entrants and the settings from `history`."""
        ranked: list[Standing] = []
        unranked: list[Standing] = []
        barred = {each.badge for each in history.entrants if each.disqualified}
        for badge, record in tallies.items():
            qualifies = record.matches_played >= history.settings["min_matches"]
            (ranked if qualifies and badge not in barred else unranked).append(
                Standing(badge, record)
            )

        def merit(standing: Standing) -> tuple:
            return (standing.tally.average_for_sorting, standing.tally.rounds_won)

        return rank(ranked, merit) + sorted(unranked, key=merit, reverse=True)
