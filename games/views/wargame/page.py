"""Draws a wargame for a spectator, or for a screen that holds some seats."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.bots.wargame import GENERALS
from games.dicetable.board import rules_of
from games.engine.wargame import Battle, Stage, Wargame
from games.forms.seating import bot_choices
from games.services.storage import OpenGame
from games.views.play.page import Context, keypad, seating
from games.views.wargame.questions import ask
from games.wartable.chart import battle_chart
from games.wartable.log import latest_news, log_entries
from games.wartable.rolls import roll_in_words
from games.wartable.roster import FighterView, fighter_views, squad_views, standings
from games.wartable.spots import spot_text

BOT_PAUSES_MS = {Stage.PICK: 400, Stage.PLACE: 400, Stage.BATTLE: 800}


def render_wargame(
    request: HttpRequest,
    opened: OpenGame[Wargame],
    token: str = "",
    status: int = 200,
    **extra: Any,
) -> HttpResponse:
    game, names, context = opened.state, opened.names, seating(request, opened, token)
    held, acting = context["held"], context["acting"]
    fighters = fighter_views(game, names)
    squads, log = squad_views(game, names, fighters), log_entries(game, names)
    recruits = game.muster.recruits if game.muster else ()
    context |= {
        "terms": game.terms,
        "squads": squads,
        "log": log,
        "news": latest_news(game, log, held),
        "skills": rules_of([recruit.lineup for recruit in recruits if recruit.lineup]),
        "bot_choices": bot_choices(GENERALS),
        "bot_pause": BOT_PAUSES_MS.get(game.phase, 0),
        "over_prompt": "games/wargame/prompts/over.html",
    }
    if (roll := opened.roll_needed) and (draft := opened.game.draft):
        context["typing"] = keypad(opened, roll, held) | roll_in_words(game, draft, roll, names)
    question: Context = {}
    if acting:
        prompt, question = ask(opened, held, acting.number, fighters, squads)
        context |= {
            "question": question,
            "prompt": f"games/wargame/prompts/{prompt}.html",
            "is_covered": len(held) > 1 and game.phase is Stage.SIZES,
            "may_propose_end": game.phase is Stage.BATTLE and prompt == "order",
        }
    if game.battle:
        context |= _battle(game, game.battle, fighters, question) | {
            "standings": standings(squads),
            "champions": [names[seat] for seat in game.battle.champions],
        }
    return render(request, "games/wargame/table.html", context | extra, status=status)


def _battle(
    game: Wargame, battle: Battle, fighters: Sequence[FighterView], question: Context
) -> Context:
    spots = {other: spot_text(spot) for other, spot in question.get("spots", {}).items()}
    return {
        "battle": battle,
        "chart": battle_chart(game, battle),
        "discs": [(fighter, spots.get(fighter.number)) for fighter in fighters if fighter.at],
        "turn_order": [fighters[fighter] for fighter in battle.order],
    }
