"""What the acts share."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from rehearsal.ledger import Ledger
from rehearsal.props.api import Api, Row
from rehearsal.props.attendees import FULL_HALL, everyone
from rehearsal.props.browser import Devices
from rehearsal.props.clocks import Clocks
from rehearsal.props.server import Server
from rehearsal.reckoning import free_for_all, round_robin, swiss, tables
from rehearsal.reckoning.common import Standings


@dataclass
class Event:
    name: str
    prize: str
    reckon: Callable[[Ledger], Standings]
    port: int
    ledger: Ledger = field(default_factory=Ledger)
    earlier_stages: list[tuple[Ledger, Standings]] = field(default_factory=list)
    dropped: set[int] = field(default_factory=set)
    is_finished: bool = False
    lines_typed: Counter[tuple[int, int]] = field(default_factory=Counter)  # Owner, opponent.

    @property
    def slug(self) -> str:
        return self.name.lower().replace(" ", "-")

    @property
    def api(self) -> Api:
        return Api(self.port, self.slug)


@dataclass
class Series:
    name: str
    events: list[Event] = field(default_factory=list)
    place_points: tuple[int, ...] = ()
    best_events: int | None = None

    @property
    def slug(self) -> str:
        return self.name.lower().replace(" ", "-")


class Weekend:
    def __init__(
        self,
        *,
        folder: Path,
        server: Server,
        devices: Devices,
        clocks: Clocks,
        attendees: int,
        plants_a_double_count: bool,
    ) -> None:
        self.folder, self.server, self.devices, self.clocks = folder, server, devices, clocks
        self.dice = (
            Random()
        )  # Seeded for each act, so that one act alone goes as it does among all.
        self.attendees = everyone(attendees)
        self.plants_a_double_count = plants_a_double_count
        # The first 20 have scenes of their own, and the last 4 never play.
        self.crowd = list(self.attendees)[20:-4]
        self.desk = devices.laptop()
        self.look = devices.look
        self.account = {"username": "pat", "password": "a long night at the tavern"}
        self.brawl = Event("Long Brawl", "A tankard", free_for_all.standings, server.port)
        self.cup = Event("Dragon Cup", "The cup", swiss.standings, server.port)
        self.six = Event("Six Masks", "Six buttons", round_robin.standings, server.port)
        self.hunt = Event("Night Hunt", "A bag of dice", tables.standings, server.port)
        self.convention = Series("Tavern Con")
        self.passes: dict[int, Row] = {}
        self.slips: Counter[str] = Counter()
        self.rows_audited = 0

    def scaled(self, count: int) -> int:
        """A number for the full hall, cut down to this one."""
        return count * len(self.attendees) // FULL_HALL

    def card_of(self, event: Event, badge: int) -> str:
        return f"/events/{event.slug}/card/{self.passes[badge]['token']}/"
