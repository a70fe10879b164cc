"""What a player does on their turn, and its notation."""

from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from games.engine.attacks import ATTACK_TYPES
from games.engine.dice import Die, Row, assemble
from games.engine.errors import Illegal, Unreadable
from games.engine.reading import (
    Json,
    Settings,
    as_indexes,
    as_number,
    as_settings,
    as_text,
    settings_json,
)

PASS = "pass"
PICKPOCKET = "pickpocket"
SURRENDER = "surrender"


class Move(NamedTuple):
    """An attack type's id, or pass, pickpocket or surrender. Indexes are ascending."""

    type: str
    attackers: tuple[int, ...] = ()
    defender: int = 0
    targets: tuple[int, ...] = ()
    fire: Settings = ()  # The values that the mover's other dice are turned down to.
    turbo: Settings = ()  # The next sizes of attackers.
    reroll: int | None = None  # The die that a passer rerolls.

    def as_json(self) -> Json:
        written: Json = {"type": self.type}
        if self.attackers:
            written["attackers"] = list(self.attackers)
            written["defender"] = self.defender
            written["targets"] = list(self.targets)
        if self.fire:
            written["fire"] = settings_json(self.fire)
        if self.turbo:
            written["turbo"] = settings_json(self.turbo)
        if self.reroll is not None:
            written["reroll"] = self.reroll
        return written


def read_move(written: Json) -> Move:
    kind = as_text(written.get("type"), "type")
    if kind in ATTACK_TYPES or kind == PICKPOCKET:
        fire, turbo = written.get("fire"), written.get("turbo")
        fields = (
            kind,
            as_indexes(written.get("attackers"), "attackers"),
            as_number(written.get("defender"), "defender"),
            as_indexes(written.get("targets"), "targets"),
            () if fire is None else as_settings(fire, "fire"),
            () if turbo is None else as_settings(turbo, "turbo"),
            None,
        )
        return assemble(Move, fields)
    if kind not in (PASS, SURRENDER):
        raise Unreadable(_("“%(type).40s” is not a type of move.") % {"type": kind})
    if any(written.get(key) for key in ("attackers", "targets", "fire", "turbo")):
        raise Illegal(_("A pass or a surrender uses no dice."))
    reroll = written.get("reroll")
    return Move(kind, reroll=None if reroll is None else as_number(reroll, "reroll"))


def die_at(row: Row, index: int) -> Die:
    if not 0 <= index < len(row):
        raise Illegal(
            _("There is no die with index %(index)d in a row of %(count)d.")
            % {"index": index, "count": len(row)}
        )
    return row[index]
