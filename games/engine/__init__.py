"""The rules of Button Men, in plain Python. docs/engine.md is the guide."""

from games.engine.attacks import ATTACK_TYPES
from games.engine.choices import Choices, attack_choices, complete_attack
from games.engine.dice import Die, Shape
from games.engine.errors import Illegal, Unreadable
from games.engine.events import Event
from games.engine.initiative import outright_leader, rank_initiative
from games.engine.kinds import DIE_KINDS
from games.engine.legality import attacks_between, must_attack
from games.engine.lineups import Lineup, Sizes, line_up
from games.engine.match import Match, Phase
from games.engine.moves import Move, read_move
from games.engine.narration import describe
from games.engine.notation import read_die, read_row
from games.engine.positions import PositionReport, read_position, referee_position
from games.engine.prompts import legal_options
from games.engine.recording import load_match, match_record, save_match
from games.engine.referee import Replay, referee_game, replay_game
from games.engine.resolution import Outcome, resolve_attack
from games.engine.results import RoundResult
from games.engine.rolling import Roller, roll_entries
from games.engine.rounds import Round
from games.engine.sides import Side, plain_number
from games.engine.skills import SKILLS
from games.engine.sources import Ask, DiceSource, RandomDice, RollNeeded, ScriptedDice, SecureDice
from games.engine.specials import SPECIALS, special_for
from games.engine.variants import OPTIONS, TABLE_RULES, VARIANTS, prey_offset
from games.engine.verdicts import Verdict

__all__ = [
    "ATTACK_TYPES",
    "DIE_KINDS",
    "OPTIONS",
    "SKILLS",
    "SPECIALS",
    "TABLE_RULES",
    "VARIANTS",
    "Ask",
    "Choices",
    "DiceSource",
    "Die",
    "Event",
    "Illegal",
    "Lineup",
    "Match",
    "Move",
    "Outcome",
    "Phase",
    "PositionReport",
    "RandomDice",
    "Replay",
    "RollNeeded",
    "Roller",
    "Round",
    "RoundResult",
    "ScriptedDice",
    "SecureDice",
    "Shape",
    "Side",
    "Sizes",
    "Unreadable",
    "Verdict",
    "attack_choices",
    "attacks_between",
    "complete_attack",
    "describe",
    "legal_options",
    "line_up",
    "load_match",
    "match_record",
    "must_attack",
    "outright_leader",
    "plain_number",
    "prey_offset",
    "rank_initiative",
    "read_die",
    "read_move",
    "read_position",
    "read_row",
    "referee_game",
    "referee_position",
    "replay_game",
    "resolve_attack",
    "roll_entries",
    "save_match",
    "special_for",
]
