import pytest
from django.core.management import CommandError

from tournaments.checks.submission import Submission
from tournaments.results.services.claims import report_result


def test_a_cut_is_seeded_from_the_standings_and_places_come_from_the_last_stage(new_desk):
    desk = new_desk("round-robin", "FEDCBA")
    desk.run("add-stage", "--format=single-elimination", "--cut=4", "--set=wins_needed=2")
    with pytest.raises(CommandError, match="unfinished"):
        desk.run("pair")
    desk.play_open()
    assert [row["name"] for row in desk.run("cut")] == list("ABCD")
    desk.run("pair")
    desk.results("D,A,WW", "B,C,WW", "D,B,WW")
    assert desk.ranks == {"D": 1, "B": 2, "A": 3, "C": 3, "E": 5, "F": 6}


def test_a_tie_across_the_cut_needs_a_decision(new_desk):
    desk = new_desk("round-robin", "ABCD")
    desk.results("A,B,WW", "A,C,WW", "A,D,WW", "B,C,WW", "C,D,WW", "D,B,WW")
    desk.run("add-stage", "--format=single-elimination", "--cut=2")
    assert sorted(row["name"] for row in desk.run("cut") if row["tied"]) == list("BCD")
    with pytest.raises(CommandError, match="room for 1: B #2, C #3, D #4"):
        desk.run("pair")
    desk.run("pair", "--through", "D")
    assert [match["players"] for match in desk.matches("open")] == [["A", "D"]]
    assert (desk.ranks["B"], desk.ranks["C"]) == (3, 3)


def test_a_player_who_left_gives_up_their_place_in_the_cut(new_desk):
    desk = new_desk("round-robin", "ABC")
    desk.play_open()
    desk.run("drop", "A")
    desk.run("add-stage", "--format=swiss", "--cut=2")
    desk.run("pair")
    assert [match["players"] for match in desk.matches("open")] == [["B", "C"]]
    with pytest.raises(CommandError, match="cut has been made"):
        desk.add("X")


def test_a_cut_can_be_undone(new_desk):
    desk = new_desk("round-robin", "ABC")
    desk.play_open()
    before = desk.matches(), desk.standings
    desk.run("add-stage", "--format=double-elimination")
    desk.run("pair")
    desk.run("unpair")
    desk.run("remove-stage")
    assert (desk.matches(), desk.standings) == before


def test_a_bracket_takes_reports_after_its_free_for_all_has_closed(new_desk, catalogue):
    desk = new_desk("free-for-all", "", pair=False, ends_at="2020-01-01 10:00")
    desk.load("import-players", "name,fighter", ["A,Avis", "B,Hammer", "C,Bauer"])
    desk.results("A,B,WW", "B,C,WW")
    desk.run("add-stage", "--format=single-elimination", "--cut=2")
    desk.run("pair")
    sent = report_result(
        player=desk.entry("A"), opponent=desk.entry("B"), submission=Submission(result="WWW")
    )
    assert sent.match.status == "pending"


def test_a_correction_cannot_reopen_a_bracket_that_a_later_stage_follows(new_desk):
    desk = new_desk("single-elimination", "ABCD")
    desk.play_out()
    desk.run("add-stage", "--format=swiss")
    desk.run("pair")
    desk.run("correct", 1, "WLW")
    with pytest.raises(CommandError, match="Undo the cut first"):
        desk.run("correct", 1, "LL", "--cascade")
