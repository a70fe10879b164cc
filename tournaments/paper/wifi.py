"""The venue's wifi, as a phone's camera reads it from the poster."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Wifi:
    name: str
    password: str = ""

    @property
    def code(self) -> str:
        if not self.password:
            return f"WIFI:T:nopass;S:{_escaped(self.name)};;"
        return f"WIFI:T:WPA;S:{_escaped(self.name)};P:{_escaped(self.password)};;"


def _escaped(text: str) -> str:
    """segno's own helper leaves commas as they are."""
    return re.sub(r'[\\;,:"]', r"\\\g<0>", text)
