"""The board that pages share must always say what a fresh reading would."""

from contextlib import suppress
from random import Random

import pytest
from django.db import transaction

from brawlboard.core.errors import Refused
from tests.factories import EntryFactory, EventFactory
from tournaments.checks.submission import Submission
from tournaments.display.queries.live import LiveStandings, live_standings
from tournaments.players.services import roster
from tournaments.results.services import claims, rulings
from tournaments.shared.queries.events import find_event

pytestmark = pytest.mark.django_db


@pytest.fixture
def players():
    return EntryFactory.create_batch(6, event=EventFactory(slug="con"))


def shown(board):
    return [row.as_json() for row in board.rows], board.counts, board.duels.ratings()


def live():
    return live_standings(find_event("con"))


def enter(player, opponent, result="WW"):
    return rulings.enter_result(player=player, opponent=opponent, submission=Submission(result))


def change_something(chance, players):
    one, other = chance.sample(players, 2)
    said = Submission(chance.choice(["WW", "WLW", "LL", "1-2"]))
    match = chance.choice(one.event.matches.all())
    changes = [
        lambda: claims.report_result(player=one, opponent=other, submission=said),
        lambda: rulings.enter_result(player=one, opponent=other, submission=said),
        lambda: rulings.correct_result(match=match, submission=said),
        lambda: rulings.void_match(match=match),
        lambda: rulings.confirm_matches(event=one.event),
        lambda: roster.drop_player(entry=one),
        lambda: roster.reinstate_player(entry=one),
    ]
    with suppress(Refused):
        chance.choices(changes, weights=[8, 3, 3, 2, 1, 1, 3])[0]()


def test_the_board_keeps_up_with_every_kind_of_change(players):
    chance = Random(1)
    enter(*players[:2])
    for _ in range(40):
        for _ in range(chance.randint(1, 2)):
            change_something(chance, players)

        assert shown(live()) == shown(LiveStandings.load(find_event("con")))


def test_a_result_is_followed_without_reading_the_roster_again(players):
    enter(*players[:2])
    before = live()
    enter(*players[2:4])

    assert live().roster is before.roster
    assert live().counts == {"confirmed": 2}


def test_a_version_number_that_comes_round_again_is_read_afresh(players):
    enter(*players[:2])
    with transaction.atomic():  # As a restored backup does, this takes back a result once shown.
        enter(*players[2:4])
        live()
        transaction.set_rollback(True)
    enter(*players[4:])
    enter(*players[:2])

    assert shown(live()) == shown(LiveStandings.load(find_event("con")))


def test_a_slow_request_does_not_put_the_board_back(players):
    enter(*players[:2])
    older = find_event("con")
    enter(*players[2:4])
    newest = live()

    assert live_standings(older) is newest
