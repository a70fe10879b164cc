import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.management import CommandError
from django.db import connection

from brawlboard.core.errors import Conflict
from tournaments.checks.submission import Submission
from tournaments.display.queries.pairings import Pairings
from tournaments.models import Result
from tournaments.results.services.claims import confirm_report, dispute_report, report_result
from tournaments.rounds.services.pairing import pair_next


def report(desk, player, opponent, result):
    entries = {"player": desk.entry(player), "opponent": desk.entry(opponent)}
    return report_result(**entries, submission=Submission(result=result))


def at_once(*jobs):
    """What each job returned or raised."""
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        except Conflict as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_one_file_plays_a_bracket_through_to_the_reset(new_desk):
    desk = new_desk("double-elimination", "ABCD")
    desk.results("A,D,WW", "B,C,WW", "A,B,WW", "C,D,WW", "B,C,WW", "B,A,WW", "B,A,2-1")
    assert [(m["bracket"], m["round"], m["winner"]) for m in desk.matches()][-3:] == [
        ("losers", 2, "B"),
        ("final", 1, "B"),
        ("final", 2, "B"),
    ]
    assert desk.ranks == {"B": 1, "A": 2, "C": 3, "D": 4}


def test_a_bracket_needs_pairing_only_to_start(new_desk):
    desk = new_desk("single-elimination", "ABC")
    assert [(m["status"], m["players"]) for m in desk.matches()] == [
        ("bye", ["A"]),
        ("open", ["B", "C"]),
        ("waiting", ["A", None]),
    ]
    with pytest.raises(CommandError, match="already started"):
        desk.run("pair")


def test_a_bracket_refuses_a_draw(new_desk):
    desk = new_desk("single-elimination", "AB")
    with pytest.raises(CommandError, match="draw"):
        desk.results("A,B,WL time")
    desk.results("B,A,W time")
    with pytest.raises(CommandError, match="draw"):
        desk.run("correct", 1, "WL time")


def test_a_slot_says_whom_it_waits_for(new_desk):
    pairings = Pairings(new_desk("double-elimination", "ABCDE").event.stage)
    labels = {
        (m.bracket, m.round, m.slot): [corner.label for corner in pairings.describe(m).corners]
        for m in pairings.history.meetings
    }
    assert labels["losers", 2, "0"] == ["Loser of B v C", "Loser of D v E"]
    assert [[c.label for c in each.corners] for each in pairings.still_out()] == [
        ["D", "E"],
        ["B", "C"],
    ]


def test_a_correction_lists_what_it_would_void_and_voids_only_that(new_desk):
    desk = new_desk("double-elimination", "ABCDEFGH")
    desk.play_open()
    desk.play_open()
    before = desk.matches()
    desk.run("correct", 1, "WLW")
    assert desk.matches()[1:] == before[1:]

    with pytest.raises(CommandError, match=r"(?s)A v D: WW is voided.*H v E: LL is voided.*casc"):
        desk.run("correct", 1, "LL")
    assert desk.matches()[0]["result"] == "WLW"

    desk.run("correct", 1, "LL", "--cascade")
    assert [m["players"] for m in desk.matches("open")] == [["H", "D"], ["A", "E"]]
    assert desk.matches("confirmed")[4:] == [before[5], before[7]]
    old, reopened = Result.objects.filter(match__number=5)
    assert (old.result, reopened.note) == ("WW", "Until now this match was for #1 v #4.")


def test_a_correction_needs_no_go_ahead_before_anything_later_is_played(new_desk):
    desk = new_desk("single-elimination", "ABCD")
    desk.play_open()
    desk.run("correct", 1, "LL")
    assert desk.matches("open")[0]["players"] == ["D", "B"]


def test_a_voided_bracket_match_is_played_again(new_desk):
    desk = new_desk("single-elimination", "AB")
    report(desk, "A", "B", "WW")
    desk.run("settle", 1, "void")
    assert report(desk, "B", "A", "WW").is_new


def test_two_who_leave_before_playing_share_third(new_desk):
    desk = new_desk("double-elimination", "ABCD")
    desk.run("drop", "A")
    desk.run("drop", "D")
    assert (desk.matches()[0]["status"], desk.matches()[0]["winner"]) == ("forfeit", None)
    desk.results("B,C,WW", "B,C,WW")
    assert desk.ranks == {"B": 1, "C": 2, "A": 3, "D": 3}


def test_a_player_who_leaves_keeps_the_place_that_an_earlier_walkover_earned(new_desk):
    desk = new_desk("single-elimination", "ABCDEFGH")
    desk.run("drop", "H")
    desk.results("D,E,WW")
    desk.run("drop", "A")
    desk.play_out()

    assert [desk.ranks[name] for name in "ACEH"] == [3, 3, 5, 5]


def test_a_disqualification_gives_walkovers_to_opponents_not_yet_known(new_desk):
    desk = new_desk("double-elimination", "ABCDEFGH")
    desk.results("A,H,WW")
    desk.run("disqualify", "A")
    desk.play_out()
    assert [(m["bracket"], m["winner"]) for m in desk.matches("forfeit")] == [
        ("winners", "D"),
        ("losers", "F"),
    ]
    assert desk.ranks["A"] == 5


def test_a_latecomer_takes_a_bye_until_none_is_left(new_desk):
    desk = new_desk("single-elimination", "ABC")
    desk.add("X")
    assert [(m["table"], m["players"]) for m in desk.matches("open")] == [
        (2, ["A", "X"]),
        (1, ["B", "C"]),
    ]
    with pytest.raises(CommandError, match="no bye left"):
        desk.add("Y")
    assert desk.event.entries.count() == 4


def test_a_report_moves_nobody_until_it_is_confirmed(new_desk):
    desk = new_desk("single-elimination", "ABC")
    match = report(desk, "B", "C", "WW").match
    assert desk.matches()[-1]["status"] == "waiting"
    confirm_report(match=match, player=desk.entry("C"))
    assert desk.matches()[-1]["players"] == ["A", "B"]


def test_a_dispute_cannot_void_what_was_played_since(new_desk):
    desk = new_desk("single-elimination", "ABC", confirmation="trust")
    match = report(desk, "B", "C", "WW").match
    report(desk, "A", "B", "WW")
    with pytest.raises(Conflict, match="Ask the desk"):
        dispute_report(match=match, player=desk.entry("C"))


def test_a_third_place_match_can_be_added_after_the_start(new_desk):
    desk = new_desk("single-elimination", "ABCD")
    desk.play_out()
    desk.run("settings", "--set", "third_place=true")
    assert [m["players"] for m in desk.matches("open")] == [["D", "C"]]


def test_settings_that_shaped_the_matches_cannot_change(new_desk):
    with pytest.raises(CommandError, match="drop_ins cannot change"):
        new_desk("double-elimination", "ABCD").run("settings", "--set", "drop_ins=dynamic")


def test_dynamic_drop_ins_wait_for_their_round_and_then_stay_put(new_desk):
    desk = new_desk("double-elimination", "ABCDEFGH", drop_ins="dynamic")
    desk.play_open()
    desk.results("A,D,WW", "E,H,WW", "F,G,WW")
    assert desk.matches("open", bracket="losers") == []
    desk.results("B,C,WW")
    assert [m["players"] for m in desk.matches("open", bracket="losers")] == [
        ["C", "E"],
        ["D", "F"],
    ]
    assert desk.event.stage.state["drop_ins"] == {"2": [1, 0]}


@pytest.mark.django_db(transaction=True)
def test_matching_reports_at_the_same_instant_advance_the_winner_once(new_desk):
    desk = new_desk("single-elimination", "ABC")
    at_once(lambda: report(desk, "B", "C", "WLW"), lambda: report(desk, "C", "B", "LWL"))
    assert [(m["status"], m["players"]) for m in desk.matches()[1:]] == [
        ("confirmed", ["B", "C"]),
        ("open", ["A", "B"]),
    ]


@pytest.mark.django_db(transaction=True)
def test_two_desks_pairing_at_once_make_one_round(new_desk):
    desk = new_desk("swiss", "ABCDEFGH", pair=False)
    answers = at_once(*[lambda: pair_next(event=desk.event)] * 2)
    assert sum(isinstance(answer, Conflict) for answer in answers) == 1
    assert len(desk.matches()) == 4


def test_the_last_result_names_the_champion(new_desk, client):
    desk = new_desk("single-elimination", ["Ada", "Bo"])

    def crowned():
        page = client.get(f"{desk.event.get_absolute_url()}bracket/").text
        return re.findall(r'bracket__crown-name"[^>]*>(\w+)<', page)

    assert "Bo" not in crowned()
    desk.results("Ada,Bo,LL")
    assert crowned() == ["Bo"]
    assert desk.ranks == {"Bo": 1, "Ada": 2}
