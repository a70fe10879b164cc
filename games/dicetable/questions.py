"""The fields that each decision needs. answers.py reads them back."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from brawlboard.core.i18n import gettext as _
from games.dicetable.picks import Fight, move_title, offered_moves, picks_of
from games.engine import Match, Move, Phase, attack_choices, complete_attack, legal_options
from games.engine.moves import PICKPOCKET
from games.engine.rolling import in_words

MOST_HIGHLIGHTED = 2000  # Moves sent to the page. Any legal move can still be made.


class Picker(NamedTuple):
    """A field that takes one of a few numbers."""

    name: str
    label: str
    values: Sequence[int]
    usual: int | None = None


class AttackQuestion(NamedTuple):
    """One way to use the picked dice, and what it leaves to be chosen."""

    move: Move
    title: str
    picks: list[str]
    pickers: list[Picker]
    fire_totals: str = ""


def question(match: Match, seat: int) -> dict[str, Any]:
    """What the template for the match's phase shows to an awaited seat."""
    if match.phase is Phase.MOVE and match.round:
        return move_question(match.round)
    options = legal_options(match, seat) or {}
    if match.phase is Phase.SIZES:
        return {"pickers": _size_pickers(options)}
    if match.phase is Phase.REACTION:
        dice = match.sides[seat].dice
        focus = [(int(index), values) for index, values in options["focus"].items()]
        return {
            "pickers": [
                _turn_down("focus", i, dice[i].label, lower, dice[i].value) for i, lower in focus
            ],
            "chances": [(index, dice[index]) for index in options["chance"]],
        }
    return options


def _size_pickers(options: dict[str, Any]) -> list[Picker]:
    swings = options["previous"].get("swing", {})
    pickers = [
        Picker(f"swing-{letter}", _("Size of %(die)s") % {"die": letter}, sizes, swings.get(letter))
        for letter, sizes in options["swing"].items()
    ]
    before = options["previous"].get("option", [])
    # A Reserve die may have come in between them, and then the old sizes no longer line up.
    usual = before if len(before) == len(options["option"]) else [None] * len(options["option"])
    for place, sizes in enumerate(options["option"]):
        label = _("Size of %(die)s") % {"die": "/".join(map(str, sizes))}
        pickers.append(Picker(f"option-{place}", label, sizes, usual[place]))
    return pickers


def move_question(state: Fight) -> dict[str, Any]:
    moves = list(islice(offered_moves(state), MOST_HIGHLIGHTED))
    offers = [{"type": move.type, "picks": picks_of(move, state.mover)} for move in moves]
    can_pass = state.can_pass
    may_reroll = can_pass and state.pass_may_reroll
    return {
        "mover": state.mover,
        "offers": offers,
        "usable": {pick for offer in offers for pick in offer["picks"]},
        "titles": {move.type: move_title(move.type) for move in moves},
        "can_pass": can_pass,
        "rerolls": list(enumerate(state.sides[state.mover].dice)) if may_reroll else [],
        "can_surrender": state.can_surrender,
    }


def attack_question(move: Move, state: Fight) -> AttackQuestion:
    """Raises Illegal if these dice cannot make this kind of attack at all."""
    title, picks = move_title(move.type), picks_of(move, state.mover)
    if move.type == PICKPOCKET or move.defender not in state.prey(state.mover):
        return AttackQuestion(move, title, picks, [])
    mine, theirs = state.sides[state.mover], state.sides[move.defender]
    choices, pickers = attack_choices(move, mine, theirs), []
    if not all(choices.turbo.values()):
        return AttackQuestion(move, title, picks, [])
    if choices.fire_totals:
        least = dict(complete_attack(move, mine, theirs).fire)
        for index, lower in choices.fire.items():
            die = mine.dice[index]
            picker = _turn_down("fire", index, die.label, lower, die.value)
            pickers.append(picker._replace(usual=least.get(index, die.value)))
    for index, sizes in choices.turbo.items():
        die = mine.dice[index]
        label = _("Next size of %(die)s") % {"die": die.label}
        pickers.append(Picker(f"turbo-{index}", label, sizes, die.shape.halves[0]))
    return AttackQuestion(move, title, picks, pickers, in_words(choices.fire_totals))


def _turn_down(skill: str, index: int, die: str, lower: Sequence[int], value: int) -> Picker:
    label = _("Turn %(die)s showing %(value)d down to") % {"die": die, "value": value}
    return Picker(f"{skill}-{index}", label, [*lower, value], value)
