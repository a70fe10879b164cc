"""What a waiting phone costs the server, beside a whole page. It uses a scratch data folder.

python -m benchmarks.dice_table
"""

import os
import random
import tempfile
import time
from typing import TYPE_CHECKING

import django

if TYPE_CHECKING:
    from django.test import Client

FIGHTERS = [("Avis", "(4) (4) (10) (12) (X)"), ("Hammer", "(6) (12) (20) (20) (X)")]
STEPS = 60
REQUESTS = 100
POLLS_TO_A_PAGE_WANTED = 5


def lay_long_game() -> tuple[str, str]:
    from games.bots.registry import find_bot
    from games.models.played import new_token
    from games.services.dice_kind import DICE, dice_setup
    from games.services.moves import make_decision
    from games.services.storage import NewSeat, create_game, open_game

    token, bot, rng = new_token(), find_bot("greedy"), random.Random(1)
    seats = [NewSeat(name, token=token) for name, _recipe in FIGHTERS]
    code = create_game(kind=DICE, setup=dice_setup(FIGHTERS, wins_needed=20), seats=seats).code
    for _step in range(STEPS):
        now = open_game(code)
        seat = now.awaiting[0]
        decision = bot.decide(now.state, seat, rng)
        make_decision(code=code, token=token, seat=seat, turn=now.game.turn, decision=decision)
    return code, token


def cpu_milliseconds(client: "Client", path: str) -> float:
    if (status := client.get(path).status_code) != 200:
        raise SystemExit(f"{path} answered {status}.")
    start = time.process_time()
    for _request in range(REQUESTS):
        client.get(path)
    return (time.process_time() - start) * 1000 / REQUESTS


def measure() -> None:
    from django.core.management import call_command
    from django.test import Client

    call_command("migrate", verbosity=0)
    (code, token), client = lay_long_game(), Client()
    poll = cpu_milliseconds(client, f"/play/{code}/version/")
    watch = cpu_milliseconds(client, f"/play/{code}/")
    page = cpu_milliseconds(client, f"/play/{code}/seat/{token}/")
    print(f"CPU time for a request, {STEPS} steps into a duel:")
    print(f"poll {poll:.1f} ms, spectator's page {watch:.1f} ms, seat's page {page:.1f} ms")
    if page / poll < POLLS_TO_A_PAGE_WANTED:
        raise SystemExit(f"A poll should cost at most 1/{POLLS_TO_A_PAGE_WANTED} of a page.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(BRAWLBOARD_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="brawlboard.settings")
        django.setup()
        measure()
