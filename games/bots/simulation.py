"""Many games between the same fighters, and their totals."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from brawlboard.core.errors import NotFound, Refused
from brawlboard.core.i18n import gettext as _
from fighters.catalogue import find_fighter
from fighters.recipes import parse_recipe
from games.bots.play import play_game
from games.engine.reading import Json


def fighter_from(text: str) -> tuple[str, str]:
    """A name and a recipe, from a catalogue fighter's name or from a recipe."""
    try:
        fighter = find_fighter(text)
    except NotFound:
        if not any("(" in word for word in text.split()[:1]):
            raise
        recipe = str(parse_recipe(text))
        return recipe, recipe
    if not (fighter.recipe or fighter.special):
        raise Refused(_("%(name)s has no recipe. Type the dice instead.") % {"name": fighter.name})
    return fighter.name, fighter.recipe


def play_games(
    fighters: Sequence[tuple[str, str]],
    *,
    games: int,
    seed: int,
    variant: str = "duel",
    wins_needed: int = 3,
    options: Sequence[str] = (),
    players: Sequence[str] | None = None,
) -> Iterator[Json]:
    """Each game's record, with an id. A longer run with the same seed starts the same way."""
    seeds = random.Random(str(seed))  # As text, because Random ignores a number's sign.
    for number in range(1, games + 1):
        record = play_game(
            fighters,
            seed=seeds.getrandbits(64),
            variant=variant,
            wins_needed=wins_needed,
            options=options,
            players=players,
        )
        yield {"id": f"game-{number}", **record}


@dataclass
class Totals:
    """A shared match is a win for each who shares it, and a cancelled one for nobody."""

    wins: list[int]
    games: int = 0
    rounds: int = 0
    moves: int = 0
    shared: int = 0
    cancelled: int = 0

    def count(self, record: Json) -> None:
        self.games += 1
        self.rounds += len(record["rounds"])
        self.moves += sum(len(played["moves"]) for played in record["rounds"])
        winner = record["claim"]["winner"]
        self.shared += isinstance(winner, list)
        self.cancelled += winner is None
        for seat in [winner] if isinstance(winner, int) else winner or []:
            self.wins[seat] += 1
