"""Fighters for a study, from the catalogue's files. Pages ask the database instead."""

import difflib
from collections.abc import Iterable

from brawlboard.core.errors import NotFound, Refused
from brawlboard.core.i18n import gettext as _
from fighters.catalogue import fighters_by_name, read_catalogue
from fighters.names import name_key
from games.bots.simulation import fighter_from
from games.lab.study import Fighter

HOUSE_SET = "Badge Brawlers"


def gather(*, sets: Iterable[str] = (), fighters: Iterable[str] = ()) -> tuple[Fighter, ...]:
    """Whole sets, and then fighters by name or recipe, each once."""
    members = [fighter for name in sets for fighter in _members(name)]
    return tuple(dict.fromkeys([*members, *map(fighter_from, fighters)]))


def _members(set_name: str) -> list[Fighter]:
    catalogue, key = read_catalogue(), name_key(set_name)
    members = [(each.name, each.recipe) for each in catalogue if name_key(each.set_name) == key]
    if members:
        return members
    if any(name_key(each.set_name) == key for each in fighters_by_name()):
        raise Refused(_("No fighter in %s has a recipe, so the lab cannot play them.") % set_name)
    known = {name_key(each.set_name): each.set_name for each in catalogue}
    near = difflib.get_close_matches(key[:80], known, cutoff=0.3)
    message = _("There is no set called “%(name).80s”. The nearest are: %(near)s.")
    raise NotFound(
        message % {"name": set_name, "near": ", ".join(map(known.__getitem__, near)) or HOUSE_SET}
    )
