"""What the acts share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from rehearsal.ledger import Ledger
from rehearsal.props.api import Api, Row
from rehearsal.props.attendees import everyone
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
    links: dict[int, Row] = field(default_factory=dict)
    dropped: set[int] = field(default_factory=set)

    @property
    def slug(self) -> str:
        return self.name.lower().replace(" ", "-")

    @property
    def api(self) -> Api:
        return Api(self.port, self.slug)


class Weekend:
    def __init__(
        self, *, folder: Path, server: Server, devices: Devices, clocks: Clocks, seed: int
    ) -> None:
        self.folder, self.server, self.devices, self.clocks = folder, server, devices, clocks
        self.dice = Random(seed)
        self.attendees = everyone()
        self.desk = devices.laptop()
        self.look = devices.look
        self.account = {"username": "pat", "password": "a long night at the tavern"}
        self.brawl = Event("Long Brawl", "A tankard", free_for_all.standings, server.port)
        self.cup = Event("Dragon Cup", "The cup", swiss.standings, server.port)
        self.six = Event("Six Masks", "Six buttons", round_robin.standings, server.port)
        self.hunt = Event("Night Hunt", "A bag of dice", tables.standings, server.port)
        self.rows_audited = 0

    @property
    def events(self) -> list[Event]:
        return [self.brawl, self.cup, self.six, self.hunt]
