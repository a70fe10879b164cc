"""Whole wargames played by bots, and the `simulate` options that describe them."""

import random
import re
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.bots.registry import DEFAULT_BOT
from games.bots.simulation import fighter_from
from games.bots.wargame import find_general
from games.bots.wargame.base import General
from games.engine import RandomDice
from games.engine.reading import Json
from games.engine.wargame import (
    LAYOUTS,
    WARGAME,
    Stage,
    Table,
    Terms,
    Wargame,
    agree_terms,
    find_layout,
    wargame_record,
)
from games.engine.wargame.geometry import read_length

Squad = Sequence[tuple[str, str]]  # Names and recipes.
_TABLE_SIZE = re.compile(r"(\d{1,4}(?:\.\d+)?)\s*[xX×]\s*(\d{1,4}(?:\.\d+)?)")


def play_wargame(
    terms: Terms, generals: Sequence[General], *, seed: int, squads: Sequence[Squad] = ()
) -> Wargame:
    """Each seat picks its named fighters first, and nobody vetoes those. Bots pick the rest."""
    rng = random.Random(seed)
    game, dice = Wargame.start(terms), RandomDice(rng)
    while not game.over:
        seat = game.awaiting[0]
        decision = _named_pick(game, squads) or generals[seat].decide(game, seat, rng)
        game = game.apply(seat, decision, dice)
    return game


def _named_pick(game: Wargame, squads: Sequence[Squad]) -> Json | None:
    if game.muster or not squads:
        return None
    place, seat = divmod(len(game.draft.fighters), game.terms.players)
    if place >= len(squads[seat]):
        return None
    if game.phase is Stage.VETO:
        return {"type": "allow"}
    name, recipe = squads[seat][place]
    return {"type": "pick", "fighter": name, "recipe": recipe}


def add_wargame_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("wargame", 'A squad is one --fighter: "Avis; Hammer".')
    group.add_argument("--table", metavar="WxD", help="In inches. The default is 36x36.")
    group.add_argument("--terrain", metavar="LAYOUT", help=", ".join(LAYOUTS))
    group.add_argument("--squad-size", metavar="N|auto", help="Bots draft the fighters not named.")
    group.add_argument("--vetoes", type=int, metavar="N")


def asks_for_wargame(options: Mapping[str, Any]) -> bool:
    """Raises Refused if the wargame's flags come with another variant."""
    if options["variant"] == WARGAME.id:
        return True
    if any(options.get(key) is not None for key in ("table", "terrain", "squad_size", "vetoes")):
        raise Refused(_("--table, --terrain, --squad-size and --vetoes need --variant wargame."))
    return False


def play_wargames(options: Mapping[str, Any]) -> Iterator[Json]:
    """Each game's record, for the options of `simulate`. Its --help explains them."""
    squads = [_read_squad(text) for text in options["fighter"]]
    terms = agree_terms(
        len(squads),
        _read_table(options.get("table") or "36x36", options.get("terrain") or "bare"),
        squad_size=_read_squad_size(options.get("squad_size"), squads),
        vetoes=options.get("vetoes"),
        options=options["option"],
    )
    if max(map(len, squads)) > terms.squad_size:
        message = _("A --fighter names more fighters than a squad's %(size)d.")
        raise Refused(message % {"size": terms.squad_size})
    generals = _seat_generals(options["player"] or [DEFAULT_BOT], terms.players)
    seeds = random.Random(str(options["seed"]))  # As text, because Random ignores a number's sign.
    for number in range(1, options["games"] + 1):
        game = play_wargame(terms, generals, seed=seeds.getrandbits(64), squads=squads)
        yield {"id": f"game-{number}", **wargame_record(game)}


def _read_squad(text: str) -> Squad:
    return [fighter_from(part.strip()) for part in text.strip("; ").split(";")]


def _read_squad_size(text: str | None, squads: Sequence[Squad]) -> int | None:
    if text is None:
        return max(map(len, squads), default=1)
    if text == "auto":
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 6):
        raise Refused(
            _("--squad-size must be a number or auto, not “%(text).40s”.") % {"text": text}
        )
    return int(text)


def _read_table(size: str, layout: str) -> Table:
    sides = _TABLE_SIZE.fullmatch(size.strip())
    if sides is None:
        raise Refused(_("--table is in inches, such as 36x48, not “%(text).40s”.") % {"text": size})
    width, depth = (read_length(float(side), "--table") for side in sides.groups())
    return Table(width, depth, find_layout(layout).terrain(width, depth))


def _seat_generals(names: Sequence[str], seats: int) -> list[General]:
    if len(names) not in (1, seats):
        message = _("Name one player for each of the %(seats)d squads, not %(named)d.")
        raise Refused(message % {"seats": seats, "named": len(names)})
    return [find_general(names[seat % len(names)]) for seat in range(seats)]
