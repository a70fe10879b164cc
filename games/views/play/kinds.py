"""How each kind of stored game is drawn, and how its forms are read. All share the same routes."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from django.http import HttpResponse

from games.dicetable import answers as dice_answers
from games.dicetable.picks import Fight
from games.engine.reading import Json
from games.services.dice_kind import DICE
from games.services.storage import OpenGame
from games.services.wargame_kind import WARGAME_KIND
from games.views.play.page import render_table
from games.views.wargame import answers as wargame_answers
from games.views.wargame.page import render_wargame
from games.wartable.skirmish import skirmish_in


class TablePages(NamedTuple):
    render: Callable[..., HttpResponse]
    read_decision: Callable[[Any, int, dice_answers.Fields, Sequence[str]], Json]
    fight: Callable[[Any], Fight | None]


_PAGES = {
    DICE: TablePages(render_table, dice_answers.read_decision, attrgetter("round")),
    WARGAME_KIND: TablePages(render_wargame, wargame_answers.read_decision, skirmish_in),
}


def pages_for(opened: OpenGame[Any]) -> TablePages:
    return _PAGES[opened.game.kind]
