"""A round that has been paired and not yet published."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

from tournaments.formats.history import History, Status
from tournaments.formats.paired import Fixture
from tournaments.models import Stage


@dataclass(frozen=True)
class Draft:
    fixtures: Sequence[Fixture]
    basis: str
    """A digest of the roster and results that it was paired from."""

    @classmethod
    def of(cls, stage: Stage) -> Self | None:
        if not stage.draft:
            return None
        fixtures = [
            Fixture(**row | {"players": tuple(row["players"]), "status": Status(row["status"])})
            for row in stage.draft["fixtures"]
        ]
        return cls(fixtures, stage.draft["basis"])

    def as_json(self) -> dict[str, Any]:
        return {"fixtures": [asdict(fixture) for fixture in self.fixtures], "basis": self.basis}

    @property
    def digest(self) -> str:
        """Tells a desk whether this is still the draft that it was shown."""
        return _digest([self.basis, [fixture.players for fixture in self.fixtures]])

    def is_current(self, history: History) -> bool:
        return self.basis == basis_of(history)


def basis_of(history: History) -> str:
    players = sorted({each.badge for each in history.entrants} - history.gone)
    results = [(each.number, str(each.status), each.result) for each in history.meetings]
    return _digest([players, results, sorted(history.settings.items())])


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:20]
