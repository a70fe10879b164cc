"""Writes a wargame down as a public record."""

from collections.abc import Sequence
from copy import deepcopy

from games.engine.reading import Json
from games.engine.rolling import roll_entries
from games.engine.wargame.game import Stage, Wargame, WarStep
from games.engine.wargame.muster import Recruit


def wargame_record(game: Wargame, names: Sequence[str] = ()) -> Json:
    """The record so far, with claims. Sizes enter it with the opening roll."""
    record = game.terms.as_json()
    if names:
        record["players"] = [{"name": name} for name in names]
    record["draft"] = [pick.as_json() for pick in game.draft.picks]
    record["rounds"] = []
    if game.muster and game.opening and game.battle:
        rolled = game.opening.field.fighters
        battle: Json = {
            "setup": [_setup(recruit) for recruit in game.muster.recruits],
            "roll": [[die.value for die in fighter.side.dice] for fighter in rolled],
            "moves": [_move(s) for s in game.steps if s.stage in (Stage.PLACE, Stage.BATTLE)],
        }
        record["rounds"].append(battle)
        if game.over:
            battle["claim"] = game.battle.result().as_json()
            record["claim"] = {"winner": game.battle.winner}
    return record


def _setup(recruit: Recruit) -> Json:
    assert recruit.lineup is not None
    assert recruit.lineup.sizes is not None
    copies = {} if recruit.copies is None else {"copies": recruit.copies}
    return copies | recruit.lineup.sizes.as_json()


def _move(step: WarStep) -> Json:
    rolls = {"rolls": roll_entries(step.rolls)} if step.rolls else {}
    return {"player": step.seat, **deepcopy(step.decision), **rolls}
