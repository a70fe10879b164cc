"""Two made-up series: a convention's weekend, and a club's ten-week league."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from math import exp
from random import Random
from typing import TYPE_CHECKING, Any

from django.utils import timezone

from tournaments.demo.services import NAMES, as_rows, play_open_matches
from tournaments.display.services import give_award
from tournaments.events.services import create_event, finish_event
from tournaments.files.reading import PLAYERS, RESULTS
from tournaments.models import Event, Series
from tournaments.players.services.joining import import_players
from tournaments.results.services.result_files import import_results
from tournaments.rounds.services.pairing import pair_next
from tournaments.rounds.services.seeding import seed_event
from tournaments.series.services.setup import create_series
from tournaments.shared.queries.events import find_event

if TYPE_CHECKING:
    from django.contrib.auth.models import User

FIGHTERS = ("Avis", "Hammer", "Bauer", "Stark", "Clare", "Kith", "Karl", "Iago")
WEEKS, FOUNDERS, REGULARS, GAMES_A_NIGHT = 10, 11, 10, 3
AN_EVENING = timedelta(hours=3)


class EventMaker:
    """Makes a series' events, from a cast whose strengths stay the same throughout."""

    def __init__(self, series: Series, owner: "User | None") -> None:
        self.series, self.owner, self.chance = series, owner, Random(series.name)
        self.cast = self.chance.sample(NAMES, 24)
        self._strength = {name: self.chance.gauss(0, 0.6) for name in self.cast}
        self._favourites = {name: self.chance.sample(FIGHTERS, 3) for name in self.cast}
        self.now = timezone.now().replace(minute=0, second=0, microsecond=0)

    def event(
        self, slug: str, name: str, format: str, players: Sequence[str], settings: Mapping[str, Any]
    ) -> Event:
        event = create_event(
            slug=f"{self.series.slug}-{slug}",
            format=format,
            name=name,
            seed=self.chance.getrandbits(20),
            settings={"wins_needed": 2, **settings},
            owner=self.owner,
            is_demo=True,
            series=self.series,
        )
        roster = [(each, self.chance.choice(self._favourites[each])) for each in players]
        import_players(event=event, rows=as_rows(PLAYERS, ["name", "fighter"], roster))
        return find_event(event.slug)

    def evening(self, slug: str, name: str, players: Sequence[str], start: datetime) -> Event:
        """A free-for-all that is over."""
        hours = {"starts_at": start, "ends_at": start + AN_EVENING}
        event, lines = self.event(slug, name, "free-for-all", players, hours), []
        for game in range(GAMES_A_NIGHT):
            time = start + AN_EVENING * (game + 0.5) / GAMES_A_NIGHT
            order = self.chance.sample(players, len(players))
            for pair in zip(order[::2], order[1::2], strict=False):
                lines.append((*pair, self._result(*pair), time.isoformat()))
        header = ["player", "opponent", "result", "time"]
        import_results(event=event, rows=as_rows(RESULTS, header, lines))
        finish_event(event=event)
        return event

    def _result(self, player: str, opponent: str) -> str:
        odds, marks = exp(self._strength[player] - self._strength[opponent]), ""
        while max(marks.count("W"), marks.count("L")) < 2:
            marks += "W" if self.chance.random() < odds / (1 + odds) else "L"
        return marks


def league(slug: str, owner: "User | None") -> None:
    settings = {"best_events": 8}
    series = create_series(
        slug=slug, name="The Tavern League", settings=settings, owner=owner, is_demo=True
    )
    plan = EventMaker(series, owner)
    for week in range(1, WEEKS + 1):
        # Somebody new comes every other week, and some always stay at home.
        known = plan.cast[: FOUNDERS + week // 2]
        players = [*plan.chance.sample(known[:-1], REGULARS - 1), known[-1]]
        start = plan.now - timedelta(weeks=WEEKS - week, days=3)
        plan.evening(f"week-{week}", f"The Tavern League, week {week}", players, start)


def convention(slug: str, owner: "User | None") -> None:
    """One event is over, two are on, and one is to come."""
    series = create_series(slug=slug, name="TankardCon", owner=owner, is_demo=True)
    plan = EventMaker(series, owner)
    cast, now = plan.cast, plan.now
    opener = plan.evening("opener", "The Early Bird Brawl", cast[:18], now - timedelta(days=1))
    give_award(entry=opener.entries.get(name=cast[3]), title="Best costume", by=owner)

    settings = {"starts_at": now - timedelta(hours=1), "rounds": 3, "room": "The Long Room"}
    swiss = plan.event("swiss", "The TankardCon Swiss", "swiss", cast[8:], settings)
    pair_next(event=swiss)
    play_open_matches(swiss, 5)

    settings = {"starts_at": now - timedelta(hours=2), "self_join": True, "room": "The Taproom"}
    plan.event("open-tables", "The Open Tables", "free-for-all", cast[:12], settings)
    settings = {"starts_at": now + timedelta(days=1), "self_join": True, "max_players": 8}
    cup = plan.event("cup", "The Farewell Cup", "single-elimination", cast[4:10], settings)
    seed_event(event=cup, basis="rating", by=owner)
