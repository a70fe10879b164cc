"""What each prompt shows to a seat whose decision is awaited. answers.py reads the replies."""

import random
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from fighters.models import Fighter
from fighters.names import name_key
from fighters.selectors import names_with_recipes
from games.dicetable.board import DieView
from games.dicetable.picks import pick_name
from games.dicetable.questions import move_question
from games.engine.wargame import Battle, Stage, Task, Wargame, fighter_labels
from games.services.storage import OpenGame
from games.wartable.roster import FighterView, SquadView
from games.wartable.sizes import size_pickers
from games.wartable.skirmish import Skirmish
from games.wartable.spots import spots_by_opponent, suggestions

Question = dict[str, Any]
RECRUITS_SHOWN = 4


def ask(
    opened: OpenGame[Wargame],
    held: Sequence[int],
    seat: int,
    fighters: Sequence[FighterView],
    squads: Sequence[SquadView],
) -> tuple[str, Question]:
    """The name of the prompt's template, and what it needs."""
    game = opened.state
    if game.battle:
        return (
            ("truce", {}) if game.battle.agreed else ("order", _order(game, game.battle, fighters))
        )
    question: Question = {}
    if game.phase is Stage.PICK:
        question = _pick(game, seat, seed=f"{opened.game.code}/{opened.game.turn}")
    elif game.phase is Stage.VETO:
        pick = game.draft.picks[-1]
        may_veto = [squads[each] for each in game.awaiting if each in held]
        question = {"pick": pick, "picker": opened.names[pick.seat], "may_veto": may_veto}
    elif game.muster and game.phase is Stage.COPY:
        copier = next(fighters[i] for i in game.muster.copiers if fighters[i].seat == seat)
        printed = zip(fighters, game.draft.fighters, strict=True)
        models = [(fighter, pick.recipe) for fighter, pick in printed if fighter.seat != seat]
        question = {"copier": copier, "models": models}
    elif game.muster and game.phase is Stage.SIZES:
        pickers = size_pickers(game.muster, seat)
        question = {"squad": [(fighters[index], each) for index, each in pickers.items()]}
    return game.phase.value, question


def _pick(game: Wargame, seat: int, seed: str) -> Question:
    barred = game.draft.barred(seat)
    legal = Fighter.objects.filter(tournament_legal=True).exclude(recipe="").exclude(key__in=barred)
    pool = list(legal.values("name", "recipe"))
    return {
        "number": len(game.draft.fighters) // game.terms.players + 1,
        "fighter_names": [name for name in names_with_recipes() if name_key(name) not in barred],
        # Seeded, so that a reload shows the same ones.
        "recruits": random.Random(seed).sample(pool, min(RECRUITS_SHOWN, len(pool))),
    }


def _order(game: Wargame, battle: Battle, fighters: Sequence[FighterView]) -> Question:
    task, actor = battle.duty.task, fighters[battle.duty.fighter]
    question = move_question(Skirmish(battle))
    is_held = task is Task.TURN and battle.field.is_held(actor.number)
    must_pass = is_held and not battle.can_hit(battle.duty.targets)
    shown = [*(fighters[target] for target in battle.duty.targets), actor]
    question |= {
        "title": _title(task) % {"player": actor.owner, "name": fighter_labels(game)[actor.number]},
        "note": _note(must_pass=must_pass) if is_held else "",
        "must_pass": must_pass,
        "pass_label": _pass_label(task, must_pass=must_pass),
        "rows": [_row(battle, fighter, question["usable"]) for fighter in shown],
        "may_move": task is Task.TURN,
    }
    if task in (Task.PLACE, Task.TURN):
        spots = spots_by_opponent(battle)
        question |= {"spots": spots, "suggestions": suggestions(game, battle, spots)}
    return question


def _title(task: Task) -> str:
    return {
        Task.PLACE: _("%(player)s, place %(name)s"),
        Task.TURN: _("%(player)s, your turn with %(name)s"),
        Task.STRIKE: _("%(player)s, %(name)s attacks at once"),
        Task.PARTING_SHOT: _("%(player)s, a parting shot with %(name)s?"),
        Task.EXTRA: _("%(player)s, %(name)s attacks again"),
    }[task]


def _note(*, must_pass: bool) -> str:
    if must_pass:
        return _("Engaged: pass now, and you may move away on a later turn.")
    return _("Engaged: attack before you can move away.")


def _pass_label(task: Task, *, must_pass: bool) -> str:
    if task is Task.PARTING_SHOT:
        return _("Let them go")
    return _("Stay") if task is Task.TURN and not must_pass else _("Pass")


def _row(
    battle: Battle, fighter: FighterView, usable: set[str]
) -> tuple[FighterView, list[DieView], list[DieView]]:
    """A fighter's dice, and those of its captures that could be stolen."""
    number = fighter.number
    dice, captured, _special = battle.field.fighters[number].side
    loot = [DieView(die, pick_name(number, i, captured=True)) for i, die in enumerate(captured)]
    return (
        fighter,
        [DieView(die, pick_name(number, index)) for index, die in enumerate(dice)],
        [each for each in loot if each.pick in usable],
    )
