"""The calculator, and starting a wargame."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from brawlboard.core.addresses import client_address
from brawlboard.core.errors import Refused
from games.engine.wargame import WARGAME
from games.forms.wargame import CalculatorForm, WargameSeatsForm
from games.services.storage import count_casual_game, create_game
from games.services.wargame_kind import WARGAME_KIND
from games.wartable.chart import table_chart

USUAL_SEATING = {"screens": "shared", "dice": "server"}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_wargame(request: HttpRequest) -> HttpResponse:
    starting = request.method == "POST" and "calculate" not in request.POST
    given = request.POST or CalculatorForm.defaults() | USUAL_SEATING | request.GET.dict()
    calculator, seating = CalculatorForm(given), WargameSeatsForm(given)
    status = 422 if starting else 200
    if starting and calculator.is_valid() and seating.is_valid():
        try:
            count_casual_game(address=client_address(request))
            setup, real_dice = calculator.terms.as_json(), seating.cleaned_data["dice"] == "real"
            game = create_game(
                kind=WARGAME_KIND, setup=setup, seats=seating.seats, real_dice=real_dice
            )
            return redirect("play:seat", game.code, seating.token)
        except Refused as refusal:
            seating.add_error(None, str(refusal))
            status = refusal.status
    context = {"rules": WARGAME, "calculator": calculator, "seating": seating}
    if calculator.is_valid():
        context |= {"terms": calculator.terms, "chart": table_chart(calculator.terms.table)}
    return render(request, "games/wargame/new.html", context, status=status)
