import re

import pytest
from django.urls import reverse

from games.engine import ScriptedDice, referee_game
from games.engine.wargame import Stage, agree_terms
from games.models import PlayedGame
from games.services.storage import NewSeat, create_game, open_game
from tests.games.wargame.scenes import BARE, at

pytestmark = pytest.mark.django_db

ANN, BO = "ann-" * 6, "bo--" * 6
NEW_GAME = {"players": 2, "width": 3, "depth": 3, "layout": "bare", "screens": "shared"}


class Room:
    """A stored wargame, and the forms that its pages would send."""

    def __init__(self, client, holders=(ANN, BO), squad_size=1, real_dice=False, **terms):
        setup = agree_terms(len(holders), BARE, squad_size=squad_size, **terms).as_json()
        seats = [NewSeat(f"Player {n}", token=token) for n, token in enumerate(holders, 1)]
        self.client, self.holders = client, holders
        self.code = create_game(kind="wargame", setup=setup, seats=seats, real_dice=real_dice).code

    @property
    def now(self):
        return open_game(self.code)

    def post(self, seat, route="play:decide", token=None, **fields):
        url = reverse(route, args=[self.code, token or self.holders[seat]])
        return self.client.post(url, {"turn": self.now.game.turn, "seat": seat} | fields)

    def page(self, token=None):
        route, args = ("play:seat", [token]) if token else ("play:watch", [])
        return self.client.get(reverse(route, args=[self.code, *args])).text

    def draft(self, *recipes):
        for place, recipe in enumerate(recipes):
            self.post(place % len(self.holders), type="pick", fighter=recipe)
        return self

    def store(self, decision, numbers=()):
        """Take a step as though the server had rolled these numbers."""
        now = self.now
        step = {"seat": now.awaiting[0], "decision": decision, "numbers": list(numbers)}
        now.state.apply(step["seat"], decision, ScriptedDice(numbers))
        now.game.steps.create(number=len(now.steps), **step)
        return self

    def deploy(self, faces, *spots):
        self.store({"type": "roll"}, faces)
        for spot in spots:
            self.store({"type": "place", "at": list(spot)})
        return self

    def survey(self, **spot):
        return self.client.get(reverse("wargame:survey", args=[self.code]), spot).json()


@pytest.fixture
def apart(client):
    """Seat 0 is to move from 16 across, with three dice. Its opponent stands at 10."""
    return Room(client).draft("(4) (6) (8)", "(6) (6)").deploy([1, 6, 8, 3, 3], (10, 10), (16, 10))


def test_the_calculator_gives_five_players_six_fighters_and_three_vetoes(client):
    page = client.post(reverse("wargame:new"), NEW_GAME | {"players": 5, "calculate": "yes"}).text
    assert re.findall(r"<dd>(\d+)</dd>", page) == ["6", "3"]
    assert ("Seat 5" in page, PlayedGame.objects.exists()) == (True, False)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"width": "nan"}, "Enter a number"),
        ({"players": 8, "width": 1, "depth": 1}, "at most 7 fighters"),
        ({"own_terrain": "5 5 1\n\n5 five"}, "Line 3"),
        ({"own_terrain": "5 5 inf"}, "Line 1"),
        ({"own_terrain": "35 35 4 4"}, "not wholly on the table"),
        ({"bot0": "greedy", "bot1": "random"}, "must be a person"),
    ],
)
def test_a_refused_setup_says_why_and_keeps_what_was_typed(client, fields, cause):
    response = client.post(reverse("wargame:new"), NEW_GAME | {"name0": "<Ann>"} | fields)
    assert (response.status_code, PlayedGame.objects.exists()) == (422, False)
    assert cause in response.text
    assert 'value="&lt;Ann&gt;"' in response.text


def test_terrain_of_your_own_is_on_the_map(client):
    page = client.get(reverse("wargame:new"), {"layout": "bare", "own_terrain": "18 12 3"}).text
    assert '<circle cx="18000" cy="12000" r="3000"/>' in page


def test_a_bot_answers_and_the_game_is_remembered(client, catalogue):
    seat = client.post(reverse("wargame:new"), NEW_GAME | {"bot1": "greedy"}).url
    client.post(f"{seat}decide/", {"turn": 1, "seat": 0, "type": "pick", "fighter": "avis"})
    assert "pick fighter 2 of 6" in client.get(seat).text
    assert seat in client.get(reverse("play:index")).text


def test_one_tap_allows_a_pick_for_everyone_on_that_screen(client):
    room = Room(client, holders=(ANN, ANN, ANN, BO)).draft("(6)")
    room.post(1, "wargame:allow")
    assert room.now.awaiting == (3,)
    assert room.post(1, "wargame:allow").status_code == 409
    room.post(3, type="veto")
    assert "Vetoed: (6)" in room.page()


def test_echo_is_asked_whom_to_copy(client, catalogue):
    room = Room(client).draft("Echo", "(6) (7)")
    assert "whom will Echo copy" in room.page(ANN)
    room.post(0, type="copy", copier=0, copies=1)
    assert [die.size for die in room.now.state.muster.recruits[0].lineup.dice] == [6, 7]


def test_no_page_depends_on_a_secret_size(client):
    def seen(size):
        room = Room(client).draft("(X)", "(6)")
        room.post(0, type="sizes", **{"size-0-X": size})
        assert room.now.state.phase is Stage.ROLL
        record = client.get(reverse("play:record", args=[room.code])).text
        text = (room.page() + room.page(BO) + record).replace(room.code, "")
        return re.sub(r'csrfmiddlewaretoken" value="\w+', "", text)

    assert seen(5) == seen(17)


@pytest.mark.parametrize(
    ("seat", "fields", "status", "cause"),
    [
        (0, {"x": 19.1, "y": 10}, 422, "too far"),
        (0, {"x": "nan", "y": 10}, 422, "Choose a spot"),
        (0, {"spot": "1,2,3"}, 422, "Choose a spot"),
        (0, {"x": "1e300", "y": 10}, 422, "far beyond"),
        (0, {"die": ["0-1", "1-0"]}, 422, "within an inch"),
        (0, {"die": ["0-1", "999-0"]}, 422, "within an inch"),
        (0, {"type": "surrender"}, 422, "no surrender"),
        (0, {"type": "roll"}, 422, "Pick at least one"),
        (0, {"x": 15, "y": 10, "turn": 1}, 409, "moved on"),
        (1, {"x": 9, "y": 10}, 409, "turn"),
        (0, {"x": 15, "y": 10, "token": BO}, 403, "another seat"),
    ],
)
def test_a_refused_order_names_the_rule_and_changes_nothing(apart, seat, fields, status, cause):
    before = apart.now.state
    response = apart.post(seat, **fields)
    assert (response.status_code, apart.now.state) == (status, before)
    assert cause in re.search(r'role="alert">(.*?)</p>', response.text)[1]


def test_resending_an_attack_rolls_nothing_again(apart):
    apart.post(0, x=13, y=10)
    attack = {"die": ["0-1", "1-0"], "turn": apart.now.game.turn}
    apart.post(0, **attack)
    after = apart.now.state
    assert len(after.battle.field.fighters[0].side.captured) == 1
    assert (apart.post(0, **attack).status_code, apart.now.state) == (409, after)


def test_a_survey_says_what_a_move_would_bring(apart):
    text = "A clear path of 3.0 inches. Engages B1 (6) (6), with the initiative."
    assert apart.survey(x=13, y=10) == {"legal": True, "text": text}
    assert apart.survey(x=20, y=10)["legal"] is False
    assert apart.survey(x="")["legal"] is False


def test_every_suggested_spot_is_legal(apart):
    spots = re.findall(r'name="spot" value="([\d.]+),([\d.]+)"', apart.page(ANN))
    assert [apart.survey(x=x, y=y)["legal"] for x, y in spots] == [True, True]


def test_the_lit_area_stops_at_a_fighter_in_the_way(client):
    room = Room(client).draft("(2) " * 6, "(6)").deploy([1] * 6 + [6], (10, 10), (15, 10))
    outline = re.search(r'map__reach" points="(.*?)"', room.page())[1].split()
    level = sorted(int(point.split(",")[0]) for point in outline if point.endswith(",10000"))
    assert level == [pytest.approx(at(12.25, 0).x, abs=40), at(21, 0).x]


def test_a_turbo_attack_asks_for_the_next_size(client):
    room = Room(client).draft("(4/8)! (6)", "(6) (6)")
    room.post(0, type="sizes", **{"size-0-0": 4})
    room.deploy([4, 1, 3, 3], (10, 10), (13, 10))
    assert "Next size of" in room.post(0, die=["0-0", "1-0"]).text
    room.post(0, die=["0-0", "1-0"], type="power", **{"turbo-0": 8})
    assert room.now.state.battle.field.fighters[0].side.dice[0].size == 8


def test_the_eleventh_fighter_can_be_attacked(client):
    room = Room(client, squad_size=6).draft(*(f"({size})" for size in range(20, 32)))
    spots = [(3 + 5 * (place % 6), 5 + 20 * (place // 6)) for place in range(11)]
    room.deploy([2, 3, *[4] * 8, 9, 2], *spots)
    room.store({"type": "place", "at": [23, 28]})
    assert 'value="11-0"' in room.page(ANN)
    room.post(0, die=["0-0", "11-0"])
    assert room.now.state.battle.field.fighters[11].at is None


def test_an_agreed_end_shows_the_scores_and_keeps_a_record_that_the_referee_accepts(apart):
    apart.post(0, type="agree")
    assert "end the battle as the scores stand" in apart.page(BO)
    apart.post(1, type="agree")
    assert "Player 1 wins!" in apart.page()
    assert referee_game(apart.now.game.record).rounds[0].scores == ((4 + 6 + 8) / 2, (6 + 6) / 2)
