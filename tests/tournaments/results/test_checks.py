"""The three depths of check. Ada has Avis, (4) (4) (10) (12) (X), and Bo has Kith."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from brawlboard.core.errors import Refused
from games.bots.play import play_game
from tests.factories import EntryFactory, FighterFactory
from tests.tournaments.doings import configure, enter, matches, report, results_file
from tournaments.checks.scores import read_scores, write_scores
from tournaments.results.services.rulings import confirm_matches

# With both X dice at 4, Ada takes all of Kith's 42 sides and keeps half of her own 34.
SWEEP = "59:0"
SWEPT = "0:55"


@pytest.fixture
def record(ada, bo):
    fighters = [(entry.fighter_name, entry.recipe) for entry in (ada, bo)]
    return play_game(fighters, seed=3, wins_needed=2)


def marks_in(record, seat):
    winners = [each["claim"]["winner"] for each in record["rounds"]]
    return "".join({None: "T", seat: "W"}.get(winner, "L") for winner in winners)


def test_each_match_says_which_check_it_passed(event, ada, bo, record):
    enter(ada, bo, "WW")
    enter(ada, bo, "WLW", scores=f"{SWEEP} {SWEPT} -")
    enter(ada, bo, record=record)
    assert matches(event, "check") == [("sequence",), ("scores",), ("replay",)]


@pytest.mark.parametrize("typed", ["42:31,5 - 3:4", "42 : 31½; -; 3:4", "42:31.5,-,3:4"])
def test_scores_read_the_same_however_they_are_typed(typed):
    assert write_scores(read_scores(typed)) == "42:31.5 - 3:4"


@pytest.mark.parametrize(
    ("result", "scores", "cause"),
    [
        ("WW", f"{SWEEP} 200:1", "Round 2: .* nearest possible scores"),
        ("WW", f"{SWEEP} {SWEPT}", "Round 2 is marked W, but the scores 0:55 say L"),
        ("WLW", f"{SWEEP} {SWEEP}", "3 rounds, but there are scores for 2"),
        ("2-1", f"{SWEEP} {SWEEP} {SWEPT}", "not a 2-1 match"),
        ("2-0", f"{SWEEP} {SWEPT} -", "not a 2-0 match"),
        ("WW", "59 0", "not a pair of scores"),
        ("WW", "1 day, 18:31:00", "turned into a time"),
    ],
)
def test_impossible_scores_are_refused_with_the_cause(event, ada, bo, result, scores, cause):
    with pytest.raises(Refused, match=cause):
        results_file(event, f"player;opponent;result;scores\nAda;Bo;{result};{scores}")
    assert matches(event, "id") == []


def test_scores_that_cannot_be_decided_are_accepted_and_say_so(event, ada):
    configure(event, required_check="scores")
    shifter = EntryFactory(event=event, fighter=FighterFactory(recipe="m(4) m(20)"))
    match = enter(ada, shifter, "WW", scores="33:2 33:2")
    assert match.depth == "sequence"
    assert "not checked" in match.results.get().note


def test_the_result_comes_from_the_record_for_either_player(ada, bo, record):
    assert enter(ada, bo, record=record).result == marks_in(record, 0)
    assert enter(bo, ada, record=record).result == marks_in(record, 1)


def test_a_claim_that_differs_from_the_record_is_refused(ada, bo, record):
    with pytest.raises(Refused, match="first differ in round 1"):
        report(ada, bo, marks_in(record, 1), record=record)


def test_an_illegal_move_is_refused_with_the_round_the_move_and_the_rule(ada, bo, record):
    record["rounds"][1]["moves"][0] = {
        "player": record["rounds"][1]["moves"][0]["player"],
        "type": "pass",
    }
    with pytest.raises(Refused, match=r"round 2, move 1: .*attack"):
        report(ada, bo, record=record)


def test_a_record_of_another_match_is_refused(event, ada, bo, cy, record):
    with pytest.raises(Refused, match=r"record is of Avis .* against Kith"):
        enter(ada, cy, record=record)
    configure(event, wins_needed=3)
    with pytest.raises(Refused, match="played to 2 wins"):
        enter(ada, bo, record=record)


@pytest.mark.parametrize(("depth", "cause"), [("scores", "scores"), ("replay", "game record")])
def test_an_event_can_require_a_depth_of_all_but_the_confirming_report(
    event, ada, bo, record, depth, cause
):
    configure(event, required_check=depth)
    for submit in (report, enter):
        with pytest.raises(Refused, match=f"needs .*{cause}"):
            submit(ada, bo, "WW")
    report(ada, bo, record=record)
    report(bo, ada, marks_in(record, 1))
    assert matches(event, "status", "check") == [("confirmed", "replay")]


def test_a_record_goes_in_from_the_card_the_desk_and_the_api(event, ada, bo, record, desk):
    def upload():
        return SimpleUploadedFile("game.json", json.dumps(record).encode("utf-8-sig"))

    desk.post(f"{ada.card_path}report/", {"opponent": "Bo", "key": "k", "record": upload()})
    typed = {"player": "Ada", "opponent": "Bo", "key": "k2"}
    asked = desk.post("/desk/events/con/", typed | {"record": upload()})
    kept = asked.context["form"]["kept_record"].value()
    desk.post("/desk/events/con/", typed | {"kept_record": kept, "meeting": "new"})
    desk.post(
        "/api/v1/events/con/results",
        {"opponent": "Bo", "record": record, "new_meeting": True},
        content_type="application/json",
        headers={"Authorization": f"Bearer {ada.token}"},
    )
    confirm_matches(event=event)
    assert matches(event, "check", "result") == [("replay", marks_in(record, 0))] * 3
    assert "Replay checked" in desk.get("/events/con/matches/1/").text
