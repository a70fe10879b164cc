"""Choosing a game, setting it up, and taking a seat that was handed out."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from brawlboard.core.addresses import client_address
from brawlboard.core.errors import Refused
from fighters.selectors import names_with_recipes
from games.bots.strong.levels import LEVELS
from games.engine import VARIANTS
from games.engine.wargame import WARGAME
from games.forms.new_game import NewGameForm
from games.forms.seating import InvitationForm, seats_asked_for
from games.models import PlayedGame
from games.services.dice_kind import DICE
from games.services.seats import accept_invitation, invited_seat
from games.services.storage import count_casual_game, create_game, find_game
from games.views.play.remembered import remembered_seats


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    tokens = remembered_seats(request)
    unfinished = PlayedGame.objects.filter(code__in=tokens, record__isnull=True)
    context = {
        "unfinished": [
            (game, tokens[game.code], VARIANTS.get(game.setup["variant"], WARGAME))
            for game in unfinished.order_by("-changed_at").prefetch_related("seats")
        ],
        "levels": list(LEVELS.values()),
        "variants": [variant for variant in VARIANTS.values() if not variant.head_to_head],
        "fighter_names": names_with_recipes(),
    }
    return render(request, "games/play/index.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_game(request: HttpRequest, variant_id: str) -> HttpResponse:
    variant = VARIANTS.get(variant_id)
    if variant is None:
        raise Http404
    seat_count = seats_asked_for(request.GET.get("seats"), variant.seats)
    sent = request.POST if request.method == "POST" else None
    form = NewGameForm(sent, variant=variant, seat_count=seat_count, initial=request.GET.dict())
    status = 422 if form.errors else 200
    if form.is_valid():
        try:
            count_casual_game(address=client_address(request))
            real_dice = form.cleaned_data["dice"] == "real"
            game = create_game(kind=DICE, setup=form.setup, seats=form.seats, real_dice=real_dice)
            return redirect("play:seat", game.code, form.token)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context = {
        "form": form,
        "variant": variant,
        "seat_count": seat_count,
        "fighter_names": names_with_recipes(),
    }
    return render(request, "games/play/new.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, code: str, invitation: str) -> HttpResponse:
    """Only the button takes the seat, since camera apps and chat programs open links unasked."""
    game = find_game(code)
    seat = invited_seat(game, invitation)
    if seat.token and seat.token == remembered_seats(request).get(code):
        return redirect("play:seat", code, seat.token)
    sent = request.POST if request.method == "POST" else None
    form = InvitationForm(sent, initial={"name": seat.name})
    status = 422 if form.errors else 200
    if form.is_valid():
        try:
            accept_invitation(code=code, invitation=invitation, **form.cleaned_data)
            return redirect("play:seat", code, form.cleaned_data["token"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context = {"game": game, "seat": seat, "form": form}
    return render(request, "games/play/invitation.html", context, status=status)
