"""The replay viewer, for a record that somebody brings."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from fighters.catalogue import find_fighter
from games.bots.play import play_game
from games.forms.replay import RecordForm

EXAMPLE_FIGHTERS = ("Ember", "Sudsy")


@require_http_methods(["GET", "HEAD", "POST"])
def viewer(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = RecordForm(request.POST, request.FILES)
    else:
        form = RecordForm({"text": _example()} if "example" in request.GET else None)
    if not form.is_valid():
        return render(request, "games/referee/replay.html", {"form": form})
    # An upload comes back as text, so that choosing another round can send it again.
    refilled = RecordForm(initial={"text": form.cleaned_data["text"]})
    context = {**form.cleaned_data, "form": refilled, "is_shown": True}
    return render(request, "games/referee/replay.html", context)


def _example() -> str:
    fighters = [(each.name, each.recipe) for each in map(find_fighter, EXAMPLE_FIGHTERS)]
    return json.dumps(play_game(fighters, seed=1, wins_needed=2))
