import pytest
from django.core.management import CommandError

from tournaments.models import Result


def pairs(matches):
    return [(match["table"], match["players"]) for match in matches]


def test_a_swiss_runs_for_enough_rounds_to_find_one_winner(new_desk):
    desk = new_desk("swiss", "ABCDEFGH", pair=False)
    for _round in range(3):
        desk.run("pair")
        desk.play_open()
    with pytest.raises(CommandError, match="Round 3 was the last"):
        desk.run("pair")
    assert (desk.standings["A"]["rank"], desk.standings["A"]["points"]) == (1, 9)
    assert desk.run("finish")["champions"] == ["A"]


def test_pairing_an_unfinished_round_changes_nothing(new_desk):
    desk = new_desk("swiss", "ABCD")
    before = desk.matches()
    with pytest.raises(CommandError, match=r"unfinished.*match 1, 2"):
        desk.run("pair")
    assert desk.matches() == before


def test_one_player_cannot_be_paired(new_desk):
    with pytest.raises(CommandError, match="at least 2 players"):
        new_desk("swiss", "A")


def test_a_field_that_needs_a_rematch_is_told_how_to_go_on(new_desk):
    desk = new_desk("swiss", "AB", rounds=2)
    desk.play_open()
    with pytest.raises(CommandError, match=r"#1, #2.*allow_rematches=true"):
        desk.run("pair")
    desk.run("settings", "--set", "allow_rematches=true")
    desk.run("pair")
    assert len(desk.matches("open", round=2)) == 1


def test_a_result_for_two_who_are_not_paired_is_refused(new_desk):
    desk = new_desk("swiss", "ABCD")
    one, other = (match["players"][0] for match in desk.matches())
    with pytest.raises(CommandError, match="not paired"):
        desk.results(f"{one},{other},WW")


def test_the_same_seed_gives_the_same_pairings_whatever_the_primary_keys(new_desk):
    desks = [new_desk("swiss", "ABCDEFGHIJK", slug=slug) for slug in ("one", "two")]
    for desk in desks:
        desk.play_open()
        desk.run("pair")
    assert pairs(desks[0].matches()) == pairs(desks[1].matches())


def test_a_bye_needs_no_entry(new_desk):
    desk = new_desk("swiss", "ABC")
    [bye] = desk.matches("bye")
    row = desk.standings[bye["winner"]]
    assert bye["players"] == [bye["winner"]]
    assert (row["points"], row["rounds_won"], row["opponents_match_win"]) == (3, 2, 0)


def test_a_draw_on_time_is_a_point_each(new_desk):
    desk = new_desk("swiss", "AB")
    desk.results("A,B,WL time")
    assert [row["points"] for row in desk.standings.values()] == [1, 1]


def test_a_dropped_player_keeps_their_result_and_is_not_paired_again(new_desk):
    desk = new_desk("swiss", "ABCDEFGH")
    desk.play_open()
    desk.run("drop", "H")
    desk.run("pair")
    second = desk.matches(round=2)
    assert [match["status"] for match in second] == ["open"] * 3 + ["bye"]
    assert sorted(name for match in second for name in match["players"]) == list("ABCDEFG")
    assert desk.standings["H"]["matches_lost"] == 1


def test_dropping_forfeits_an_unreported_match_and_coming_back_reopens_it(new_desk):
    desk = new_desk("swiss", "AB")
    desk.run("drop", "B")
    assert (desk.match_of("A")["status"], desk.match_of("A")["winner"]) == ("forfeit", "A")
    desk.run("reinstate", "B")
    assert pairs(desk.matches("open")) == [(1, ["A", "B"])]


def test_entering_the_forfeit_that_a_drop_has_given_already_is_harmless(new_desk):
    desk = new_desk("swiss", "AB")
    desk.run("drop", "B")
    before = desk.matches()
    desk.results("A,B,forfeit win")
    assert desk.matches() == before
    with pytest.raises(CommandError, match="no open match"):
        desk.results("B,A,forfeit win")


def test_a_player_dropped_by_mistake_comes_back_against_the_bye(new_desk):
    desk = new_desk("swiss", "ABCDEFGH")
    desk.play_open()
    desk.run("drop", "A")
    desk.run("pair")
    tables, [bye] = desk.matches("open"), desk.matches("bye")
    assert bye["winner"] not in desk.match_of("A")["players"]
    desk.run("reinstate", "A")
    assert pairs(desk.matches("open")) == [*pairs(tables), (4, [bye["winner"], "A"])]
    assert desk.matches("bye") == []


def test_two_latecomers_get_the_next_table(new_desk):
    desk = new_desk("swiss", "ABCDEFGH")
    desk.results(",".join([*desk.matches()[0]["players"], "WW"]))
    before = desk.matches()
    desk.add("X", "Y")
    *same, new = desk.matches()
    assert same == before
    assert (new["table"], new["round"], sorted(new["players"])) == (5, 1, ["X", "Y"])


def test_one_latecomer_misses_the_round(new_desk):
    desk = new_desk("swiss", "ABCDEFGH")
    desk.add("X")
    desk.play_open()
    late = desk.standings["X"]
    assert (late["points"], late["matches_lost"], late["opponents_match_win"]) == (0, 0, 0)
    assert (late["missed_rounds"], desk.standings["A"]["missed_rounds"]) == (1, 0)
    desk.run("pair")
    assert [match["status"] for match in desk.matches(round=2)] == ["open"] * 4 + ["bye"]


def test_the_desk_may_give_a_latecomer_the_byes_place(new_desk):
    desk = new_desk("swiss", "ABC")
    desk.add("X")
    assert len(desk.matches("bye")) == 1
    desk.run("seat")
    assert [match["status"] for match in desk.matches()] == ["open", "open"]


def test_a_previewed_round_is_hidden_until_it_is_published_with_its_swaps(new_desk):
    desk = new_desk("swiss", "ABCD", pair=False)
    (a, b), (c, d) = (row["players"] for row in desk.run("pair", "--preview")["preview"])
    assert desk.matches() == []
    assert desk.run("swap", b, c)["preview"][0]["why"] == "set by the organizer"
    desk.run("pair")
    assert pairs(desk.matches()) == [(1, [a, c]), (2, [b, d])]


def test_a_swap_may_not_make_a_rematch(new_desk):
    desk = new_desk("swiss", "ABCD")
    one, other = desk.matches()[0]["players"]
    desk.play_open()
    rows = desk.run("pair", "--preview")["preview"]
    [rival] = next(set(row["players"]) - {one} for row in rows if one in row["players"])
    with pytest.raises(CommandError, match="met in round 1"):
        desk.run("swap", rival, other)


def test_a_preview_is_paired_again_once_the_field_has_changed(new_desk):
    desk = new_desk("swiss", "ABCD", pair=False)
    desk.run("pair", "--preview")
    desk.run("drop", "D")
    desk.run("pair")
    assert sorted(name for match in desk.matches() for name in match["players"]) == list("ABC")


def test_a_round_paired_by_mistake_leaves_no_trace(new_desk):
    desk = new_desk("swiss", "ABCDE")
    desk.play_open()
    before = desk.matches(), desk.standings
    desk.run("pair")
    desk.run("unpair")
    assert (desk.matches(), desk.standings) == before


def test_a_round_of_over_a_thousand_players_can_be_undone(new_desk):
    desk = new_desk("swiss", [f"P{number}" for number in range(1010)])
    desk.run("unpair")
    assert desk.matches() == []


def test_undoing_results_needs_a_go_ahead_and_keeps_their_history(new_desk):
    desk = new_desk("swiss", "ABCD")
    desk.results(",".join([*desk.matches()[0]["players"], "WLW"]))
    with pytest.raises(CommandError, match="--with-results"):
        desk.run("unpair")
    desk.run("unpair", "--with-results")
    assert list(Result.objects.values_list("result", flat=True)) == ["WLW", ""]
    desk.run("pair")
    assert [(m["round"], m["status"]) for m in desk.matches()] == [(1, "void")] + [(1, "open")] * 2


def test_correcting_an_old_round_moves_no_table(new_desk):
    desk = new_desk("swiss", "ABCD")
    desk.play_open()
    desk.run("pair")
    second = desk.matches(round=2)
    desk.run("correct", desk.matches()[0]["id"], "LL")
    assert desk.matches(round=2) == second


@pytest.mark.parametrize("format", ["swiss", "round-robin"])
def test_a_result_for_a_void_match_is_told_how_to_go_in(new_desk, format):
    desk = new_desk(format, "ABCD")
    match = desk.match_of("A")
    desk.run("correct", match["id"], "void")

    with pytest.raises(CommandError, match=f"match {match['id']} is void"):
        desk.results(",".join([*match["players"], "WW"]))
    assert desk.run("correct", match["id"], "WW")["status"] == "confirmed"
