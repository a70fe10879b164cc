"""What is agreed before a wargame, and the calculator for squads and vetoes."""

from collections.abc import Iterable
from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from games.engine.errors import Illegal
from games.engine.reading import Json, as_list, as_number
from games.engine.recorded import read_options
from games.engine.variants.options import PICKPOCKETING
from games.engine.wargame.geometry import FOOT
from games.engine.wargame.rules import WARGAME
from games.engine.wargame.table import Table, read_table

MAX_FIGHTERS = 200
MAX_VETOES = 20


def squad_size_for(table: Table) -> int:
    """Two, and one more for every whole two square feet."""
    return 2 + table.width * table.depth // (2 * FOOT * FOOT)


def vetoes_for(players: int) -> int:
    return players - 2


class Terms(NamedTuple):
    players: int
    table: Table
    squad_size: int
    vetoes: int
    pickpocketing: bool = False

    def as_json(self) -> Json:
        """The heading of a record."""
        return {
            "variant": WARGAME.id,
            "options": [PICKPOCKETING.id] if self.pickpocketing else [],
            "players": [{} for _seat in range(self.players)],
            "table": self.table.as_json(),
            "squad_size": self.squad_size,
            "vetoes": self.vetoes,
        }


def agree_terms(
    players: int,
    table: Table,
    *,
    squad_size: int | None = None,
    vetoes: int | None = None,
    options: Iterable[str] = (),
) -> Terms:
    """Work out the numbers that are not set. Raises Illegal unless the game can be played."""
    if players not in WARGAME.seats:
        raise Illegal(_("The wargame is for 2 to 8 players, not %(count)d.") % {"count": players})
    table.check()
    options = set(options)
    if unknown := options.difference(WARGAME.options):
        message = _("“%(option).40s” is not an option of the wargame, which has: %(known)s.")
        raise Illegal(message % {"option": min(unknown), "known": ", ".join(WARGAME.options)})
    squad_size = squad_size_for(table) if squad_size is None else squad_size
    vetoes = vetoes_for(players) if vetoes is None else vetoes
    if not 0 <= vetoes <= MAX_VETOES:
        raise Illegal(_("Each player may have 0 to %(most)d vetoes.") % {"most": MAX_VETOES})
    _check_room(players, table, squad_size)
    return Terms(players, table, squad_size, vetoes, PICKPOCKETING.id in options)


def _check_room(players: int, table: Table, squad_size: int) -> None:
    if squad_size < 1:
        raise Illegal(_("A squad needs at least one fighter."))
    most = min(table.capacity, MAX_FIGHTERS)
    if players * squad_size > most:
        message = _(
            "This table takes at most %(most)d fighters, and %(players)d squads of %(size)d make "
            "%(count)d. Set smaller squads, or change the table."
        )
        count = players * squad_size
        raise Illegal(
            message % {"most": most, "players": players, "size": squad_size, "count": count}
        )


def read_terms(record: Json) -> Terms:
    def setting(key: str) -> int | None:
        return None if record.get(key) is None else as_number(record[key], key)

    return agree_terms(
        len(as_list(record.get("players"), "players")),
        read_table(record.get("table")),
        squad_size=setting("squad_size"),
        vetoes=setting("vetoes"),
        options=read_options(record),
    )
