"""The `tables` format, through the commands."""

import json

import pytest
from django.core.management import CommandError

from games.bots.play import play_game

NAMES = [f"P{letter}" for letter in "abcdefghijklm"]


def refused(cause):
    return pytest.raises(CommandError, match=cause)


def seats(desk, status="open"):
    return [match["players"] for match in desk.matches(status)]


def play_open(desk):
    """Whoever is first in the alphabet wins."""
    rows = [f"{m['table']},winner {min(m['players'])}" for m in desk.matches("open")]
    desk.load("import-results", "table,result", rows)


def test_an_event_runs_from_seating_to_champion(new_desk):
    desk = new_desk("tables", NAMES, table_size=5, rounds=2)
    assert [len(table) for table in seats(desk)] == [5, 4, 4]
    with refused("unfinished"):
        desk.run("pair")
    play_open(desk)
    desk.run("pair")
    play_open(desk)
    with refused("was the last"):
        desk.run("pair")
    desk.run("finish")
    assert "Pa" in desk.run("standings")["champions"]
    assert sum(row["tables_won"] for row in desk.standings.values()) == 6


def test_the_same_seed_gives_the_same_seats(new_desk):
    assert seats(new_desk("tables", NAMES, slug="one")) == seats(new_desk("tables", NAMES))


def test_standings_go_by_tables_then_rounds_then_points(new_desk):
    desk = new_desk("tables", NAMES[:6], table_size=3)
    (a, b, c), (d, e, f) = seats(desk)
    match = desk.run("table-result", 1, "10 5 9; 1 2 0; 10 5 9")
    desk.run("table-result", 2, "30 9 9; 4 4 4; 30.5 5 5")
    assert desk.ranks == {d: 1, a: 2, b: 3, c: 4, e: 4, f: 4}
    assert (desk.standings[d]["points"], desk.standings[b]["average"]) == (64.5, ".333")
    assert (match["result"], match["winner"]) == ("2–1–0", a)
    assert match["rounds"][1] == {"winner": b, "points": [1, 2, 0]}


def test_a_shared_table_counts_for_each_who_shares_it(new_desk):
    desk = new_desk("tables", NAMES[:3], variant="rotating-prey-first-out")
    [(a, b, c)] = seats(desk)
    match = desk.run("table-result", 1, "30 10 0; 10 30 0")
    assert (match["winner"], match["winners"]) == (None, [a, b])
    assert desk.ranks == {a: 1, b: 1, c: 3}


def test_a_file_may_give_a_row_to_each_round_and_goes_in_whole_or_not_at_all(new_desk):
    desk = new_desk("tables", NAMES[:6], table_size=3)
    good = ["1,9 1 1", "2,1 1 9", "1,9 1 1", "2,1 1 9"]
    with refused("Row 6: Seating 1 has no table 7"):
        desk.load("import-results", "Table No,Result", [*good, "7,tie"])
    with refused("Row 2: Seating 2 has no table 1"):
        desk.load("import-results", "table,result,seating", ["1,9 1 1,2"])
    assert len(seats(desk)) == 2
    assert desk.load("import-results", "table,result", good) == {"imported": 2}
    with refused("already has its result"):
        desk.load("import-results", "table,result", good)
    with refused("table"):
        desk.results("Pa,Pb,WW")


def test_a_correction_keeps_the_old_result_and_a_void_table_counts_for_nothing(new_desk):
    desk = new_desk("tables", NAMES[:6], table_size=3)
    a, b, _c = seats(desk)[0]
    desk.run("table-result", 1, f"{a}; {a}")
    for _twice in range(2):
        desk.run("correct", 1, f"{b}; {a}; {b}")
    assert (desk.ranks[b], desk.ranks[a]) == (1, 2)
    desk.run("correct", 1, "void")
    assert set(desk.ranks.values()) == {1}
    history = desk.event.matches.get(number=1).results.values_list("result", flat=True)
    assert list(history) == ["2–0–0", "1–2–0", ""]


def test_a_void_table_stays_void_once_its_players_have_another(new_desk):
    desk = new_desk("tables", NAMES[:6], table_size=3)
    desk.run("correct", 1, "void")
    desk.run("seat")
    with refused("must stay void"):
        desk.run("correct", 1, "9 1 1; 9 1 1")


def test_a_table_closes_up_when_somebody_drops_and_gives_the_seat_back(new_desk):
    desk = new_desk("tables", NAMES[:8])
    (a, b, c, d), other = seats(desk)
    desk.run("drop", b)
    assert seats(desk) == [[a, c, d], other]
    desk.run("reinstate", b)
    assert seats(desk) == [[a, b, c, d], other]


def test_a_table_that_cannot_spare_a_leaver_waits_for_the_desk(new_desk):
    desk = new_desk("tables", NAMES[:6], table_size=3)
    (a, b, c), other = seats(desk)
    desk.run("drop", b)
    assert seats(desk) == [[a, b, c], other]
    desk.run("correct", 1, "void")
    desk.run("seat")
    assert seats(desk) == [[*other, *sorted([a, c])]]
    play_open(desk)
    desk.run("pair")
    assert b not in seats(desk)[0]


def test_latecomers_join_when_the_desk_says_or_when_they_make_a_table(new_desk):
    desk = new_desk("tables", NAMES[:7])
    big, small = seats(desk)
    desk.add("Xi")
    assert seats(desk) == [big, small]
    desk.run("seat")
    desk.add("Yan", "Yul", "Zed")
    *first, late = seats(desk)
    assert (first, sorted(late)) == ([big, [*small, "Xi"]], ["Yan", "Yul", "Zed"])
    assert [match["table"] for match in desk.matches()] == [1, 2, 3]


def test_too_few_players_are_refused_and_nothing_starts(new_desk):
    desk = new_desk("tables", NAMES[:2], pair=False)
    with refused("at least 3 players, not 2"):
        desk.run("pair")
    assert not desk.event.stage.started


def test_an_odd_field_of_duels_takes_turns_to_sit_out(new_desk):
    desk = new_desk("tables", NAMES[:3], variant="duel", pair=False)
    for _seating in range(3):
        desk.run("pair")
        play_open(desk)
    assert sorted(map(sorted, seats(desk, None))) == [["Pa", "Pb"], ["Pa", "Pc"], ["Pb", "Pc"]]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"table_size": 2}, "from 3 to 8 for Grand melee"),
        ({"variant": "snap"}, "variant must be one of"),
        ({"reroll_on_pass": True}, "not an option of Grand melee"),
        ({"variant": "wargame", "squad_size": 90}, "takes at most"),
    ],
)
def test_settings_that_do_not_go_together_are_refused(new_desk, settings, cause):
    with refused(cause):
        new_desk("tables", NAMES, **settings)


def test_the_variant_is_fixed_once_play_starts(new_desk):
    with refused("variant cannot change"):
        new_desk("tables", NAMES).run("settings", "--set", "variant=ping-pong")


def test_a_record_gives_the_result(new_desk, tmp_path):
    desk = new_desk("tables", NAMES[:3], required_check="replay")
    with refused("needs a game record"):
        desk.run("table-result", 1, "9 1 1; 9 1 1")
    record = play_game([("", "(4) (6)")] * 3, seed=1, variant="melee", wins_needed=2)
    (tmp_path / "game.json").write_text(json.dumps(record))
    match = desk.run("table-result", 1, "--record", tmp_path / "game.json")
    assert (match["check"], match["winner"]) == (
        "replay",
        match["players"][record["claim"]["winner"]],
    )


def test_tables_can_feed_a_bracket_and_follow_one(new_desk):
    desk = new_desk("tables", NAMES[:12], table_size=3, rounds=1)
    desk.run("add-stage", "--format", "single-elimination", "--cut", 4, "--set", "wins_needed=2")
    desk.run("add-stage", "--format", "tables", "--cut", 4, "--set", "rounds=1")
    winners = {min(table) for table in seats(desk)}
    play_open(desk)
    desk.run("pair")
    assert {name for pair in seats(desk) for name in pair} == winners
    desk.play_out()
    desk.run("pair")
    desk.run("table-result", 1, f"winner {max(winners)}")
    assert sorted(desk.ranks.values()) == [1, 2, 2, 2, *[5] * 8]
    assert desk.ranks[max(winners)] == 1
