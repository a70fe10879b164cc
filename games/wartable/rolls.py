"""With real dice, what a roll is for. The engine asks by seat, and a seat has many fighters."""

from collections.abc import Sequence

from brawlboard.core.i18n import gettext as _
from games.dicetable.advice import move_in_words
from games.engine import Ask, RollNeeded, ScriptedDice, read_move
from games.engine.reading import Json
from games.engine.rolling import Roller
from games.engine.wargame import Wargame, fighter_labels
from games.engine.wargame.game import roll_fighter
from games.wartable.skirmish import Skirmish


def roll_in_words(game: Wargame, draft: Json, ask: Ask, names: Sequence[str]) -> Json:
    """The purpose of the step that is being typed, its question, and the numbers worth showing."""
    labels, so_far = fighter_labels(game), draft["numbers"]
    if battle := game.battle:
        move, mover = read_move(draft["decision"]), battle.duty.fighter
        fighter = mover if ask.seat == battle.actor.seat else move.defender
        purpose = " ".join(move_in_words(Skirmish(battle).sides, mover, move, labels))
    else:
        fighter, so_far = _being_rolled(game, so_far)
        owner = names[game.draft.fighters[fighter].seat]
        words = {"number": fighter + 1, "total": len(labels), "name": owner}
        purpose = _("The opening roll: fighter %(number)d of %(total)d, for %(name)s.") % words
    question = ask.question([labels[fighter]] * len(names))
    return {"purpose": purpose, "question": question, "so_far": so_far}


def _being_rolled(game: Wargame, numbers: list[int]) -> tuple[int, list[int]]:
    """The fighter at which an opening roll's numbers run out, and those that are its own."""
    assert game.muster is not None
    dice = ScriptedDice(numbers)
    roller = Roller(dice)
    for fighter, recruit in enumerate(game.muster.recruits):
        own = list(dice.unused)
        try:
            roll_fighter(recruit, roller)
        except RollNeeded:
            return fighter, own
    raise AssertionError("The opening roll is complete.")
