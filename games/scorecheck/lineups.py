"""The dice that each side may have in a game, once specials and Auxiliary dice are settled."""

from games.engine import Lineup
from games.engine.dice import Row
from games.engine.game import new_game
from games.engine.lineups import AUXILIARY

Contender = tuple[str, str]  # A fighter's name and printed recipe.


def possible_lineups(
    first: Contender, second: Contender, *others: Contender, variant: str = "duel"
) -> list[tuple[Lineup, ...]]:
    """The lineups without Auxiliary dice and, if both players may accept them, with them."""
    game = new_game([first, second, *others], variant=variant)
    found = [tuple(each._replace(recipe=_without_auxiliary(each)) for each in game.lineups)]
    if game.may_accept_auxiliary(0) and game.may_accept_auxiliary(1):
        found.append(game.with_auxiliary().lineups)
    return found


def skill_codes(lineup: Lineup) -> frozenset[str]:
    return frozenset().union(*(die.skills.codes for die in lineup.recipe))


def _without_auxiliary(lineup: Lineup) -> Row:
    return tuple(die for die in lineup.recipe if AUXILIARY not in die.skills.entrances)
