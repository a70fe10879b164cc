import pytest
from django.urls import reverse

from games.engine import referee_game
from games.models import PlayedGame
from tests.games.wargame.test_pages import ANN, BO, NEW_GAME, Room

pytestmark = pytest.mark.django_db


def type_in(room, *numbers, seat=0):
    return [room.post(seat, "play:type_roll", number=number) for number in numbers][-1]


@pytest.mark.parametrize(("given", "is_real"), [({}, False), ({"dice": "real"}, True)])
def test_real_dice_are_chosen_with_the_seats(client, given, is_real):
    client.post(reverse("wargame:new"), NEW_GAME | given)
    assert PlayedGame.objects.get().real_dice is is_real


def test_the_opening_roll_is_typed_a_fighter_at_a_time(client):
    room = Room(client, squad_size=2, real_dice=True).draft("(4) (6)", "M(8)", "(10) (12)", "(20)")
    assert "Type the opening roll" in room.page(ANN)
    room.post(0, type="roll")
    assert "Roll A1 (4) (6)&#x27;s " in room.page(ANN)
    assert "Waiting for the number" in room.page(BO)
    assert "cannot show 5" in type_in(room, 5).text

    type_in(room, 4, 6, 7)  # A Maximum die needs no number.

    page = room.page(ANN)
    assert "fighter 3 of 4, for Player 1" in page
    assert "Typed so far: 7<" in page
    type_in(room, 1)
    type_in(room, 19, seat=1)
    assert room.now.kind.record(room.now.state)["rounds"][0]["roll"] == [[4, 6], [8], [7, 1], [19]]


def test_an_attack_asks_each_fighter_for_its_own_die_and_can_be_taken_back(client):
    room = (
        Room(client, real_dice=True).draft("t(4) (8)", "(6)").deploy([1, 2, 3], (10, 10), (13, 10))
    )
    room.post(0, type="trip", die=["0-0", "1-0"])
    assert "Trip attack: t(4) showing 1 against B1" in room.page()
    assert "Roll A1 " in room.page(ANN)
    type_in(room, 4)
    assert "Roll B1 " in room.page(BO)
    type_in(room, 2, seat=1)
    assert referee_game(room.now.game.record).winner == 0
    assert "data-version-url" in room.page(BO)

    for _entry in range(3):
        room.post(0, "play:take_back")

    assert (room.now.game.record, room.now.game.draft, room.now.awaiting) == (None, None, (0,))
    assert "3 entries have been taken back" in room.page()


def test_a_place_is_taken_back_by_its_maker_alone(client):
    room = Room(client, real_dice=True).draft("(4)", "(6)").deploy([1, 3], (10, 10))
    assert "Take back" not in room.page(ANN)
    assert room.post(0, "play:take_back").status_code == 409
    assert "Take back" in room.page(BO)
    room.post(1, "play:take_back")
    assert room.now.state.battle.field.fighters[1].at is None


def test_sizes_stay_once_everyone_has_chosen(client):
    room = Room(client, real_dice=True).draft("(X)", "(X)")
    for fighter in range(2):
        room.store({"type": "sizes", "squad": [{"fighter": fighter, "swing": {"X": 4}}]})
        assert ("Take back" in room.page(room.holders[fighter])) is (fighter == 0)
    assert "secret choice cannot" in room.post(1, "play:take_back").text
