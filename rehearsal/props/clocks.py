"""A time zone whose clocks went back last night, whatever today's date is.

The server reads it through PYTHONTZPATH. So the event spans a real change of the clocks and is
still open to phones, and nobody's clock has to be faked.
"""

import struct
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

ZONE = "Rehearsal/Tavern"
HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Clocks:
    change: datetime  # When 02:00 became 01:00.

    @classmethod
    def changed_last_night(cls) -> "Clocks":
        return cls(datetime.now(UTC).replace(minute=0, second=0, microsecond=0) - 12 * HOUR)

    @property
    def opening(self) -> datetime:
        return self.change - 10 * HOUR

    @property
    def closing(self) -> datetime:
        return self.opening + 24 * HOUR

    def offset_at(self, moment: datetime) -> timedelta:
        summer = ((2 - self.change.hour + 11) % 24 - 11) * HOUR
        return summer if moment < self.change else summer - HOUR

    def on_the_wall(self, moment: datetime) -> str:
        return f"{moment + self.offset_at(moment):%Y-%m-%dT%H:%M}"

    def write_zone(self, folder: Path) -> None:
        """A version 1 TZif file (RFC 8536) with two changes: summer time, and its end."""
        summer, winter = (
            int(self.offset_at(moment).total_seconds()) for moment in (self.opening, self.change)
        )
        file = folder / ZONE
        file.parent.mkdir(parents=True)
        file.write_bytes(
            struct.pack(">4s16x6l", b"TZif", 0, 0, 0, 2, 2, 8)
            + struct.pack(">2l2B", 0, int(self.change.timestamp()), 0, 1)
            + struct.pack(">lBBlBB", summer, 1, 0, winter, 0, 4)
            + b"TDT\0TST\0"
        )
