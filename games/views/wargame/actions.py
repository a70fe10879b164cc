"""The requests that only a wargame has."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from brawlboard.core.errors import Conflict, Refused
from games.engine.wargame import Task, Wargame
from games.services.moves import make_decision
from games.services.storage import OpenGame, open_game
from games.services.wargame_kind import WARGAME_KIND
from games.views.play.actions import let_bots_play, posted_number, seat_action
from games.wartable.spots import forecast, read_spot


@seat_action
def allow(request: HttpRequest, opened: OpenGame[Wargame], token: str) -> None:
    """One tap lets a pick stand for all the players who share this screen."""
    code, turn = opened.game.code, posted_number(request, "turn")
    held = opened.held_by(token)
    for seat in [seat for seat in held if seat in opened.awaiting] or held[:1]:
        make_decision(code=code, token=token, seat=seat, turn=turn, decision={"type": "allow"})
    let_bots_play(request, code)


@require_safe
@never_cache
def survey(request: HttpRequest, code: str) -> HttpResponse:
    """What would follow if the fighter that is to act went to a spot. It changes nothing."""
    game: Wargame = open_game(code, kind=WARGAME_KIND).state
    battle = game.battle
    try:
        if battle is None or battle.ending or battle.duty.task not in (Task.PLACE, Task.TURN):
            raise Conflict(_("No fighter may move just now."))
        spot = read_spot({axis: request.GET.get(axis, "") for axis in "xy"})
    except Refused as refusal:
        return JsonResponse({"legal": False, "text": str(refusal)})
    fault = battle.spot_fault(spot)
    return JsonResponse({"legal": not fault, "text": fault or forecast(game, battle, spot)})
