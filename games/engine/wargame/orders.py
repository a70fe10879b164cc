"""What a player may tell a fighter to do in a battle, and its notation."""

from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from games.engine.errors import Illegal
from games.engine.moves import SURRENDER, Move, read_move
from games.engine.reading import Json
from games.engine.wargame.geometry import Point, read_point


class Place(NamedTuple):
    at: Point

    def as_json(self) -> Json:
        return {"type": "place", "at": self.at.as_json()}


class Walk(NamedTuple):
    to: Point

    def as_json(self) -> Json:
        return {"type": "move", "to": self.to.as_json()}


class Truce(NamedTuple):
    """Proposing or agreeing to end the battle, or refusing to. It uses no turn."""

    agrees: bool

    def as_json(self) -> Json:
        return {"type": "agree" if self.agrees else "refuse"}


Order = Place | Walk | Truce | Move


def read_order(written: Json) -> Order:
    kind = written.get("type")
    if kind == "place":
        return Place(read_point(written.get("at"), "at"))
    if kind == "move":
        return Walk(read_point(written.get("to"), "to"))
    if kind in ("agree", "refuse"):
        return Truce(kind == "agree")
    move = read_move(written)
    if move.type == SURRENDER or move.reroll is not None:
        raise Illegal(_("The wargame has no surrender, and no reroll on a pass."))
    return move
