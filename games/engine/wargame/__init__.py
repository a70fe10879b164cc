"""Clark Rodeffer's wargame, in plain Python. docs/wargame.md is the guide."""

from games.engine.wargame.battle import QUIET_TURNS, Battle, Task
from games.engine.wargame.events import Ending, WarEvent
from games.engine.wargame.game import Stage, Wargame
from games.engine.wargame.geometry import FOOT, INCH, Point
from games.engine.wargame.layouts import LAYOUTS, find_layout
from games.engine.wargame.narration import fighter_labels, fighter_mark, narrate
from games.engine.wargame.recording import wargame_record
from games.engine.wargame.referee import referee_wargame, replay_wargame
from games.engine.wargame.rules import WARGAME
from games.engine.wargame.table import Table
from games.engine.wargame.terms import Terms, agree_terms, read_terms, squad_size_for, vetoes_for

__all__ = [
    "FOOT",
    "INCH",
    "LAYOUTS",
    "QUIET_TURNS",
    "WARGAME",
    "Battle",
    "Ending",
    "Point",
    "Stage",
    "Table",
    "Task",
    "Terms",
    "WarEvent",
    "Wargame",
    "agree_terms",
    "fighter_labels",
    "fighter_mark",
    "find_layout",
    "narrate",
    "read_terms",
    "referee_wargame",
    "replay_wargame",
    "squad_size_for",
    "vetoes_for",
    "wargame_record",
]
