import re
from copy import deepcopy

import pytest
from django.urls import reverse

from games.engine.wargame import wargame_record
from games.wartable import replay
from tests.games.test_replay_page import paste
from tests.games.wargame.test_pages import Room
from tests.games.wargame.test_records import MOVES, RECORD, altered, paths, random_game
from tests.sweeps import slow, sweep


def discs(page):
    """Where each stands, step by step."""
    steps = page.text.split('<li class="replay-step')[1:]
    return [re.findall(r'class="disc .*?translate\((\d+) ', step) for step in steps]


def test_a_record_is_shown_on_its_map_from_draft_to_winner(client):
    page = paste(client, RECORD | {"players": [{"name": "<Ada>"}, {}]})
    steps = page.context["board"].steps

    assert steps[0].lines[:2] == ["<Ada> picks Ogre.", "Player vetoes Ogre."]
    together = ["13000", "10000"]
    assert discs(page) == [[], ["10000"], ["15000", "10000"], together, together, ["13000"]]
    assert [(seat.attackers, seat.targets) for seat in steps[4].seats] == [((1,), ()), ((), (0,))]
    assert [squad.score for squad in steps[5].scene["squads"]] == [14, 0]
    assert "&lt;Ada&gt; wins the battle." in page.text


def test_an_illegal_move_is_the_last_step(client):
    page = paste(client, altered((*MOVES, 2, "to"), [10, 10]))
    board = page.context["board"]
    assert board.summary.startswith("Move 3: ")
    assert board.steps[-1].is_fault
    assert discs(page)[-1] == ["15000", "10000"]


def test_a_record_that_stops_early_is_unfinished_unless_it_claims_an_end(client):
    record = deepcopy(RECORD)
    record["rounds"][0]["moves"].pop()
    assert "does not accept" in paste(client, record).text
    del record["claim"], record["rounds"][0]["claim"]
    assert "Still being played" in paste(client, record).text


def test_a_long_battle_comes_in_parts_that_leave_nothing_out(client, monkeypatch):
    monkeypatch.setattr(replay, "MOST_STEPS", 5)
    page = paste(client, RECORD, round=2)
    assert [tab.title for tab in page.context["board"].rounds] == ["Steps 1–5", "Step 6"]
    assert "Step 6 of 6" in page.text


def test_a_stored_game_is_replayed_as_far_as_it_has_gone(client, db):
    room = Room(client).draft("(4)", "(6)")
    url = reverse("play:replay", args=[room.code])
    assert url in room.page()
    assert "Nothing to replay yet" in client.get(url).text

    room.deploy([1, 3]).post(1, x=10, y=10)

    assert discs(client.get(url)) == [[], ["10000"]]


@pytest.mark.parametrize("seed", sweep(range(8)))
def test_the_last_map_is_where_the_game_ended(seed):
    game = random_game(seed)
    record = wargame_record(game)
    last = len(replay.war_storyboard(record).rounds)
    scene = replay.war_storyboard(record, last).steps[-1].scene
    standing = [fighter.at for fighter in game.battle.field.fighters if fighter.at]
    assert [fighter.at for fighter, _spot in scene["discs"]] == standing


@slow
@pytest.mark.parametrize("junk", [True, None, "\ud800(", [[]], {"a": {}}])
def test_junk_anywhere_gets_a_page(client, junk):
    assert {paste(client, altered(path, junk)).status_code for path in paths(RECORD)} == {200}
