"""Reads a sent form as a decision. Whether the decision is legal is for the engine to say."""

from collections.abc import Mapping, Sequence

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.dicetable.picks import Fight, moves_with
from games.dicetable.questions import AttackQuestion, attack_question
from games.engine import Match, Phase, legal_options
from games.engine.moves import PASS, SURRENDER
from games.engine.reading import Json

Fields = Mapping[str, str]


class MoreToChoose(Exception):
    """The picked dice can attack in several ways, or their skills ask for a choice."""

    def __init__(self, questions: list[AttackQuestion]) -> None:
        self.questions = questions


def read_number(fields: Fields, name: str) -> int:
    text = fields.get(name, "").strip()
    if not text:
        raise Refused(_("Choose a number first."))
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refused(_("“%(text).20s” is not a whole number.") % {"text": text})
    return int(text)


def read_decision(match: Match, seat: int, fields: Fields, picks: Sequence[str]) -> Json:
    """The decision of an awaited seat. Raises Refused or MoreToChoose."""
    kind = fields.get("type", "")
    if match.phase is Phase.MOVE and match.round:
        return read_move_fields(match.round, fields, picks)
    if kind == "sizes" and match.phase is Phase.SIZES:
        options = legal_options(match, seat) or {}
        return {
            "type": kind,
            "swing": {
                letter: read_number(fields, f"swing-{letter}") for letter in options["swing"]
            },
            "option": [read_number(fields, f"option-{n}") for n in range(len(options["option"]))],
        }
    if kind == "auxiliary":
        return {"type": kind, "accept": fields.get("accept") == "yes"}
    if kind == "reserve":
        return {"type": kind, "die": _optional_number(fields, "reserve")}
    if kind == "chance":
        return {"type": kind, "chance": read_number(fields, "chance")}
    if kind == "focus" and match.sides:
        return {"type": kind, "focus": _turned_down(match, seat, fields)}
    return {"type": kind}


def open_questions(state: Fight, kind: str, picks: Sequence[str]) -> list[AttackQuestion]:
    """The ways to use the picked dice, narrowed to one if its type was named."""
    moves = moves_with(picks, state)
    return [attack_question(m, state) for m in [m for m in moves if m.type == kind] or moves]


def read_move_fields(state: Fight, fields: Fields, picks: Sequence[str]) -> Json:
    kind = fields.get("type", "")
    if kind == SURRENDER:
        return {"type": kind}
    if kind == PASS:
        return {"type": kind, "reroll": _optional_number(fields, "reroll")}
    asked, *others = questions = open_questions(state, kind, picks)
    if others or any(picker.name not in fields for picker in asked.pickers):
        raise MoreToChoose(questions)
    decision = asked.move.as_json()
    for picker in asked.pickers:
        skill, index = picker.name.split("-")
        number = read_number(fields, picker.name)
        if skill != "fire" or number != state.sides[state.mover].dice[int(index)].value:
            decision.setdefault(skill, {})[index] = number
    return decision


def _turned_down(match: Match, seat: int, fields: Fields) -> dict[str, int]:
    values = {
        str(index): (_optional_number(fields, f"focus-{index}"), die.value)
        for index, die in enumerate(match.sides[seat].dice)
    }
    return {index: new for index, (new, old) in values.items() if new is not None and new != old}


def _optional_number(fields: Fields, name: str) -> int | None:
    return read_number(fields, name) if fields.get(name) else None
