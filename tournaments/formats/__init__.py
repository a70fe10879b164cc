"""The formats, in plain Python. A new one is a file here and a line in this list."""

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from tournaments.formats.base import Format
from tournaments.formats.double_elimination import DoubleElimination
from tournaments.formats.free_for_all import FreeForAll
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.single_elimination import SingleElimination
from tournaments.formats.swiss import Swiss
from tournaments.formats.swiss_6 import Swiss6
from tournaments.formats.tables import Tables

FORMATS: dict[str, Format] = {
    each.id: each
    for each in [
        FreeForAll(),
        Swiss(),
        Swiss6(),
        RoundRobin(),
        SingleElimination(),
        DoubleElimination(),
        Tables(),
    ]
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        details = {"name": name[:40], "known": ", ".join(FORMATS)}
        raise Refused(_('There is no format "%(name)s". Choose from %(known)s.') % details)
    return FORMATS[name]


# The formats in which a player's own fighter takes no part.
PICKING = [key for key, rules in FORMATS.items() if rules.picks_fighters]
