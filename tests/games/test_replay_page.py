import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template import RequestContext, Template

from games import storyboard
from games.bots.play import play_game


@pytest.fixture
def record():
    return play_game([("Ann", "(4) (8) (X)"), ("Bo", "(6) (10) (12)")], seed=1, wins_needed=2)


def paste(client, record, **more):
    text = record if isinstance(record, str) else json.dumps(record)
    return client.post("/referee/replay/", {"text": text, **more})


def test_a_round_is_its_roll_each_move_and_its_result(client, record):
    page = paste(client, record, round=2)
    steps = page.context["board"].steps
    assert "Every move follows the rules" in page.text
    assert steps[0].lines[0] == "Round 2 begins."

    moves = record["rounds"][1]["moves"]
    for step, move in zip(steps[1:], moves, strict=False):
        assert list(step.seats[move["player"]].attackers) == move.get("attackers", [])
    final = [seat.side.score for seat in steps[len(moves) + 1].seats]
    assert final == record["rounds"][1]["claim"]["scores"]


def test_a_broken_rule_opens_at_its_round_and_is_located(client, record):
    record["rounds"][1]["moves"][1]["player"] ^= 1
    board = paste(client, record).context["board"]
    assert board.summary.startswith("Round 2, move 2: This move belongs to")
    seat = record["rounds"][1]["moves"][1]["player"]
    culprit, mover = ("Ann", "Bo")[seat], ("Ann", "Bo")[1 - seat]
    assert f"player {1 - seat}, counting from 0" in board.summary
    assert board.summary.endswith(f"{culprit} moved, but it was {mover}'s turn.")
    assert (board.number, [step.is_fault for step in board.steps]) == (2, [False, False, True])


@pytest.mark.parametrize("move", [None, {"player": 9}, {"type": "x"}, {"defender": 7}])
def test_a_move_that_cannot_be_pictured_is_still_the_last_step(client, record, move):
    moves = record["rounds"][0]["moves"]
    moves[0] = move and moves[0] | {"type": "power", "attackers": [0], "targets": [0]} | move
    assert [step.is_fault for step in paste(client, record).context["board"].steps] == [False, True]


def test_a_fault_in_a_rounds_roll_is_not_laid_on_the_round_before(client, record):
    record["rounds"][1]["roll"][0][0] = 99
    board = paste(client, record).context["board"]
    assert (board.number, [step.is_fault for step in board.steps]) == (2, [True])


@pytest.mark.parametrize("between_rounds", [True, False])
def test_a_record_that_stops_early_is_refused_only_if_it_claims_a_winner(
    client, record, between_rounds
):
    del record["rounds"][1:]
    if not between_rounds:
        del record["rounds"][0]["claim"], record["rounds"][0]["moves"][1:]
    assert "does not accept" in paste(client, record).text
    del record["claim"]
    page = paste(client, record).text
    assert "Still being played" in page
    assert "does not accept" not in page


def test_rotating_prey_ends_with_the_totals_that_decided_it(client):
    fighters = [(name, "(4) (8) (12)") for name in ("Al", "Bea", "Cy")]
    record = play_game(fighters, seed=1, variant="rotating-prey-first-out")
    summary = paste(client, record).context["board"].summary
    for seat, (name, _recipe) in enumerate(fighters):
        claims = [each["claim"] for each in record["rounds"]]
        wins = sum(claim["winner"] == seat for claim in claims)
        assert f"{name} {wins} and {sum(claim['scores'][seat] for claim in claims):g}" in summary


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_upload_shows_its_first_record(client, record, encoding):
    lines = f"\r\n{json.dumps(record)}\r\n{{}}\r\n".encode(encoding)
    page = client.post("/referee/replay/", {"file": SimpleUploadedFile("games.jsonl", lines)})
    assert "Only the first is shown" in page.text
    assert json.loads(page.context["form"]["text"].value()) == record


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Paste a record, or choose a file"),
        ('{"a":\n oops}', "line 2, column 2"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ("null", "must be a JSON object"),
        ('{"players": 3}', "players"),
    ],
)
def test_what_is_not_a_record_is_explained_and_kept(client, text, message):
    page = paste(client, text)
    assert message in page.text
    assert page.context["form"]["text"].value() == text


def test_names_stay_text_and_tell_namesakes_apart(client, record):
    for player in record["players"]:
        player["fighter"] = "<i>\ud800"
    page = paste(client, record).text
    assert "<i>" not in page
    assert "&lt;i&gt;? 2" in page


def test_a_very_long_round_is_shown_by_its_ends(monkeypatch, record):
    monkeypatch.setattr(storyboard, "MOST_STEPS", 4)
    steps = storyboard.storyboard(record).steps
    assert len(steps) == 5
    assert steps[2].lines == [f"{len(record['rounds'][0]['moves']) - 2} steps are left out here."]


def test_any_page_can_show_a_table_game_under_the_players_own_names(rf):
    melee = play_game([("Avis", "(4) (X)")] * 3, seed=1, variant="melee", wins_needed=2)
    context = RequestContext(rf.get("/?round=2"), {"record": melee, "names": ["Al", "Bea", "Cy"]})
    page = Template("{% load replay %}{% replay record names %}").render(context)
    assert "Round 2 begins." in page
    assert "<strong>Cy</strong>" in page
    assert 'href="?round=1#replay"' in page
