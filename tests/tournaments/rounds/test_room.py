from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone

from tournaments.display.queries.pairings import Pairings


def test_only_those_who_check_in_are_paired_and_the_rest_may_come_late(new_desk):
    desk = new_desk("swiss", "ABCD", pair=False)
    desk.run("open-check-in")
    desk.run("check-in", "A", "#2")
    desk.run("pair")
    assert [match["players"] for match in desk.matches()] == [["A", "B"]]
    desk.run("check-in")
    assert sorted(desk.matches(table=2)[0]["players"]) == ["C", "D"]


def test_a_fixed_table_changes_nobodys_opponent(new_desk):
    usual = new_desk("swiss", "ABCDEFGH", slug="usual")
    desk = new_desk("swiss", "ABCDEFGH", pair=False)
    desk.run("fix-table", "A", 3)
    desk.run("pair")
    assert [m["players"] for m in desk.matches()] == [m["players"] for m in usual.matches()]
    assert desk.match_of("A")["table"] == 3
    assert sorted(match["table"] for match in desk.matches()) == [1, 2, 3, 4]


def test_two_fixed_players_meet_at_the_lower_table_and_the_desk_is_told(new_desk):
    desk = new_desk("swiss", "AB", pair=False)
    desk.run("fix-table", "A", 3)
    desk.run("fix-table", "B", 7)
    desk.run("pair")
    [pairing] = Pairings(desk.event.stage).still_out()
    assert (pairing.table, pairing.displaced) == (3, [desk.entry("B")])


def test_a_bracket_reuses_tables_as_they_come_free(new_desk):
    desk = new_desk("double-elimination", "ABCDEFGH")
    desk.results("B,G,WW", "C,F,WW")
    assert [match["table"] for match in desk.matches("open")] == [1, 2, 3, 4]


def test_moving_a_match_to_a_busy_table_swaps_the_two(new_desk):
    desk = new_desk("swiss", "ABCD")
    desk.run("move", 1, 2)
    assert [match["table"] for match in desk.matches()] == [2, 1]
    with pytest.raises(CommandError, match="no table 0"):
        desk.run("move", 1, 0)


def test_the_clock_starts_with_the_round_and_holds_while_paused(new_desk, monkeypatch):
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    desk = new_desk("swiss", "AB", round_minutes=30)

    def minutes_left_after(minutes, *action):
        now[0] += timedelta(minutes=minutes)
        return desk.run("clock", *action)["seconds_left"] / 60

    assert minutes_left_after(10, "pause") == 20
    assert minutes_left_after(60, "add", 5) == 25
    assert minutes_left_after(60, "resume") == 25
    assert minutes_left_after(24) == 1
    assert minutes_left_after(24) == 0


def test_a_round_robin_leaver_is_struck_off_or_forfeits(new_desk):
    desk = new_desk("round-robin", "ABCDEF")
    desk.results("A,F,WW", "B,F,WW")
    desk.run("drop", "F")
    assert (len(desk.matches("confirmed")), desk.standings["A"]["matches_won"]) == (2, 0)
    desk.run("reinstate", "F")
    desk.results("C,F,WW")
    desk.run("drop", "F")
    assert sorted(match["winner"] for match in desk.matches("forfeit")) == ["D", "E"]
    assert desk.standings["A"]["matches_won"] == 1
