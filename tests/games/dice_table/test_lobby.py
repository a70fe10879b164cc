from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from fighters.models import Fighter
from games.engine import VARIANTS
from games.models import GameSeat, PlayedGame
from games.services import storage
from tests.games.dice_table.tables import ANN, BO, CY, Table
from tests.sweeps import slow

pytestmark = pytest.mark.django_db

DUEL = {"screens": "shared", "dice": "server", "wins_needed": 2}
FIGHTERS = {"fighter0": "(4) (X)", "fighter1": "p(20)"}


def start(client, variant="duel", seats=2, **fields):
    return client.post(f"{reverse('play:new', args=[variant])}?seats={seats}", DUEL | fields)


@pytest.fixture
def house():
    Fighter.objects.create(name="Sudsy", recipe="(6) (X)", origin=Fighter.Origin.HOUSE)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_variant_starts_at_its_largest_table_with_its_options(client, house, variant):
    options = dict.fromkeys(variant.options, "on")
    response = start(client, variant.id, variant.seats[-1], **options)

    opened = Table(PlayedGame.objects.get().code).now
    assert client.get(response.url).status_code == 200
    assert opened.state.game.rules.options == set(variant.options)
    assert opened.names == [f"Sudsy {seat + 1}" for seat in range(variant.seats[-1])]


def test_with_a_phone_each_the_host_holds_only_the_first_persons_seat(client, house):
    start(client, "melee", 3, screens="own", bot0="greedy")

    holders = [(seat.bot, bool(seat.token)) for seat in GameSeat.objects.all()]
    assert holders == [("greedy", False), ("", True), ("", False)]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"fighter1": "Sudsi"}, "Did you mean Sudsy?"),
        ({"fighter1": "(4) " * 12}, "12 dice"),
        ({"wins_needed": 0}, "greater than or equal to 1"),
        ({"bot0": "greedy", "bot1": "greedy"}, "must be a person"),
        ({"name1": "a\0b"}, "Null characters"),
    ],
)
def test_a_bad_setup_is_explained_and_keeps_what_was_typed(client, house, fields, cause):
    response = start(client, name0="Ada", **fields)

    assert (response.status_code, PlayedGame.objects.count()) == (422, 0)
    assert cause in response.text
    assert 'value="Ada"' in response.text


def test_starting_games_is_throttled(client, monkeypatch):
    monkeypatch.setattr(storage, "CASUAL_GAMES_AN_HOUR", 2)

    assert [start(client, **FIGHTERS).status_code for _ in range(3)] == [302, 302, 429]
    assert PlayedGame.objects.count() == 2


def test_the_lobby_leads_this_browser_and_no_other_back_to_its_game(client):
    seat_url = start(client, **FIGHTERS).url
    client.get(seat_url)

    assert seat_url in client.get(reverse("play:index")).text
    assert seat_url not in Client().get(reverse("play:index")).text


@pytest.fixture
def table():
    return Table.lay("(4)", "(6)", holders=(ANN, ""))


@pytest.fixture
def invitation(table):
    return table.url("invitation", GameSeat.objects.get(number=1).invitation)


def test_only_the_seated_see_an_invitation(client, table, invitation):
    assert invitation in client.get(table.url()).text
    assert invitation not in client.get(table.url("watch", None)).text


def test_an_invitation_seats_one_person_and_is_safe_to_send_again(client, table, invitation):
    client.get(invitation)
    assert GameSeat.objects.get(number=1).empty

    for _attempt in range(2):
        assert client.post(invitation, {"token": BO, "name": "Béa"}).url == table.url(token=BO)
    late = Client().post(invitation, {"token": CY})

    assert (late.status_code, table.now.names) == (409, ["Ann", "Béa"])
    assert BO not in late.text + Client().get(table.url()).text


def test_scanning_an_invitation_again_returns_to_the_seat(client, table, invitation):
    client.post(invitation, {"token": BO}, follow=True)

    assert client.get(invitation).url == table.url(token=BO)


def test_an_empty_seat_takes_a_bot_or_this_screen_but_a_full_one_does_not(client):
    table = Table.lay("(4)", "(6)", "(8)", holders=(ANN, "", ""), variant="melee")

    assert table.post(client, "fill", seat=1, bot="nobody").status_code == 404
    table.post(client, "fill", seat=1, bot="greedy")
    table.post(client, "fill", seat=2)

    assert table.post(client, "fill", seat=1).status_code == 409
    assert (table.now.seats[1].bot, table.now.held_by(ANN)) == ("greedy", [0, 2])


@slow
@pytest.mark.parametrize("level", ["novice", "steady", "strong"])
def test_one_tap_starts_practice_at_each_level(client, house, level):
    assert f'name="bot1" value="{level}"' in client.get(reverse("play:index")).text
    start(client, bot1=level, fighter1="(6) (X)")
    table = Table(PlayedGame.objects.get().code)

    table.post(client, token=table.now.seats[0].token, type="sizes", **{"swing-X": 4})

    assert table.now.state.phase == "roll"


def test_a_variant_is_offered_with_its_measured_fairness(client):
    for url in (reverse("play:index"), reverse("play:new", args=["predator-prey"])):
        assert "big dice win" in client.get(url).text


def test_a_new_game_clears_away_only_casual_games_abandoned_for_90_days():
    def left(days, **fields):
        code = Table.lay("(4)", "(6)").rolled(1, 2).code
        return code, {"changed_at": timezone.now() - timedelta(days=days), **fields}

    kept = dict([left(89), left(91, casual=False), left(91, record={"rounds": []})])
    for code, fields in [*kept.items(), left(91)]:
        PlayedGame.objects.filter(code=code).update(**fields)

    new = Table.lay("(4)", "(6)")

    assert set(PlayedGame.objects.values_list("code", flat=True)) == {*kept, new.code}
