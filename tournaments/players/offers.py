"""The few fighters that a player is shown, out of the hundreds that an event admits."""

import re
from functools import cached_property

from fighters.models import Fighter
from fighters.names import name_key
from fighters.selectors import search_fighters
from tournaments.models import Event
from tournaments.shared.queries.players import Admission

TILES = 6
FIVE_PLAIN_DICE = re.compile(r"(\(\w+\) ?){5}")


class Offers:
    def __init__(self, event: Event) -> None:
        self.admitted = Admission(event).fighters()

    @cached_property
    def starters(self) -> list[Fighter]:
        """The tavern's regulars or, if none is admitted, those with the least to learn."""
        if regulars := list(self.admitted.filter(origin=Fighter.Origin.HOUSE)):
            return regulars
        return sorted(self.admitted, key=_difficulty)[:TILES]

    def matching(self, text: str) -> list[Fighter]:
        """Names that begin with the text come first, then those that hold it, then the rest."""
        key = name_key(text)
        found = self.admitted & search_fighters(text)
        return sorted(found, key=lambda each: (not each.key.startswith(key), key not in each.key))


def _difficulty(fighter: Fighter) -> tuple[bool, ...]:
    is_plain = bool(FIVE_PLAIN_DICE.fullmatch(fighter.recipe)) and not fighter.special
    return not fighter.recipe, not is_plain, not fighter.tournament_legal
