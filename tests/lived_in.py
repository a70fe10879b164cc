"""Small events in which a little of everything has happened, all of it through the services."""

import io
import random
from datetime import timedelta

from django.utils import timezone
from PIL import Image

from fighters.services import add_fighter
from games.bots.registry import find_bot
from tests.factories import FighterFactory
from tests.games.dice_table.tables import Table
from tests.tournaments.doings import enter, report, results_file
from tournaments.checks.submission import Submission
from tournaments.dice_table.services import challenge_at_table, sit_down
from tournaments.display.services import announce, give_award
from tournaments.events.services import create_event, edit_event
from tournaments.formats import FORMATS
from tournaments.paper.art import set_player_art
from tournaments.paper.services.card_lines import add_card_line
from tournaments.players.services.joining import Applicant, add_player
from tournaments.players.services.sign_ups import sign_up
from tournaments.results.picks import takes_picks
from tournaments.results.services import rulings
from tournaments.results.services.picking import pick_fighter
from tournaments.results.services.rulings import enter_table
from tournaments.rounds.services import room
from tournaments.rounds.services.pairing import pair_next
from tournaments.shared.queries.events import find_event
from tournaments.shared.receipts import Answer, answer_once

NAMES = ("Ada", "Bo", "Cy", "Dié", "恵子", 'Fay "F" \\ 🎲', "Gus")
SECRET_PICK = "Zorblax"


def free_for_all(slug="con", owner=None):
    """It has rows in every table that a free-for-all can fill."""
    FighterFactory(name="Giant", recipe="M(20)")  # It always beats the mouse, and quickly.
    FighterFactory(name="Mouse", recipe="(4)")
    FighterFactory(name="Bully")
    add_fighter(name=f"Gran of {slug}", recipe="(4) (6) (8) (10) (X)", biography="Knits.")
    settings = {
        "wins_needed": 2,
        "allow": f"Gran of {slug}",
        "ban": "Bully",
        "prize": "A pie",
        "self_join": True,
        "timezone": "America/Chicago",
        "starts_at": timezone.now() - timedelta(days=1),
    }
    event = create_event(slug=slug, format="free-for-all", seed=7, settings=settings, owner=owner)
    ada, bo, cy, di = _enrol(event, ["Giant", "Mouse", f"Gran of {slug}", "Mouse"])

    report(bo, ada, "LL")
    corrected = enter(cy, di, "WLW")
    rulings.correct_result(match=corrected, submission=Submission("WLL"), by=owner)
    report(cy, ada, "WW")
    report(ada, cy, "WW")
    results_file(event, "player,opponent,result\nBo,Cy,2-1\n")
    add_card_line(player=di, opponent=bo, submission=Submission("WW"), by=owner)
    answer_once(player=ada, key="first", act=lambda: Answer(201, {"id": 1}))

    play(sit_at_table(ada, di))
    play(sit_at_table(ada, bo), steps=1)
    announce(event=event, text="Pie at six.", by=owner)
    give_award(entry=bo, title="Best hat", by=owner)
    set_player_art(entry=ada, content=picture(), name="ada.png", by=owner)
    edit_event(event=event, settings={"max_players": 4}, by=owner)
    sign_up(event=event, name="Hal", fighter="Mouse", token="5" * 32)
    return find_event(slug)


def paired(format, slug="cup", owner=None, **settings):
    """Its first round is paired, and the clock is running."""
    rules = FORMATS[format]
    if any(option.key == "wins_needed" for option in rules.options):
        settings = {"wins_needed": 2} | settings
    event = create_event(slug=slug, format=format, seed=7, settings=settings, owner=owner)
    FighterFactory(name="Avis")
    _enrol(event, ["" if takes_picks(event.stage) else "Avis"] * len(NAMES))
    pair_next(event=event)
    room.start_clock(event=event, minutes=30)
    return find_event(slug)


def pick_in_secret(event):
    """One player of an open match has picked. Returns their seat."""
    FighterFactory(name=SECRET_PICK)
    match = event.matches.filter(status="open").exclude(seats__entry__name="Ada").first()
    pick_fighter(match=match, player=match.players[0], fighter=SECRET_PICK)
    return match.seats.first()


def play_open_matches(event, most=None):
    """The same results whenever the same matches are open. Returns how many there were."""
    event = find_event(event.slug)
    due = list(event.matches.filter(status="open")[:most])
    for match in due:
        if match.stage.rules.multiplayer:
            winner = Submission(f"winner #{match.players[-1].badge}")
            enter_table(event=event, table=match.table, submission=winner)
            continue
        if takes_picks(match.stage):
            _pick_for(match)
        enter(*match.players, ("WW", "LWL", "WLW")[match.number % 3])
    return len(due)


def sit_at_table(*players):
    game = challenge_at_table(player=players[0], opponent=players[1]).game
    for player in players:
        sit_down(player=player, code=game.code)
    return Table(game.code)


def play(table, steps=1000):
    for _step in range(steps):
        now = table.now
        if now.game.finished:
            return
        seat = now.awaiting[0]
        table.decide(seat, find_bot("greedy").decide(now.state, seat, random.Random(1)))


def picture():
    saved = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(saved, "PNG")
    return saved.getvalue()


def _enrol(event, fighters):
    return [
        add_player(
            event=event,
            applicant=Applicant(
                name=name,
                fighter=fighter,
                full_name=f"Real Name {number}",
                contact=f"player{number}@example.org",
            ),
        )
        for number, (name, fighter) in enumerate(zip(NAMES, fighters, strict=False))
    ]


def _pick_for(match):
    for seat in match.seats.all():
        if not seat.pick:
            fighter = FighterFactory(name=f"Pick {match.round}")
            pick_fighter(match=match, player=seat.entry, fighter=fighter.name)
