"""Small events for the tests of printing, the big screen and the charts."""

from io import BytesIO

from PIL import Image

from tests.factories import EntryFactory, EventFactory, MembershipFactory
from tournaments.checks.submission import Submission
from tournaments.models import Event
from tournaments.results.services.rulings import enter_result
from tournaments.rounds.services.pairing import pair_next
from tournaments.shared.queries.players import find_entry


def event_of(players, format="free-for-all", **fields):
    """`players` is a list of names, or how many to make up. A paired event is started."""
    settings = {"wins_needed": 2} if format != "tables" else {}
    event = EventFactory(first__format=format, first__chosen_settings=settings, **fields)
    names = [f"Player {n:03}" for n in range(1, players + 1)] if type(players) is int else players
    for badge, name in enumerate(names, 1):
        EntryFactory(event=event, name=name, badge=badge, seed=badge)
    if event.stage.rules.paired:
        pair_next(event=event)
    return Event.objects.get(pk=event.pk)


def play(event, player, opponent, result, **more):
    return enter_result(
        player=find_entry(event, player),
        opponent=find_entry(event, opponent),
        submission=Submission(result, **more),
    )


def staff_of(event, role="owner"):
    return MembershipFactory(event=event, role=role).user


def picture(format="PNG", size=(40, 40), mode="RGB", colour="red", **options):
    saved = BytesIO()
    Image.new(mode, size, colour).save(saved, format, **options)
    return saved.getvalue()
