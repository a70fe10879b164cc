from tests.hall import staff_of


def test_the_desk_names_each_next_step_of_a_swiss_with_a_cut(new_desk, client):
    desk = new_desk("swiss", ["Ada", "Bo", "Cy", "Di"], rounds=2)
    desk.run("add-stage", "--format", "single-elimination", "--cut", 4, "--set", "wins_needed=2")
    client.force_login(staff_of(desk.event))

    for step in ("Pair the next round", "See the cut"):
        assert step not in client.get("/desk/events/cup/").text
        desk.play_open()
        assert step in client.get("/desk/events/cup/").text
        desk.run("pair")
    desk.play_out()

    assert "Finish the event" in client.get("/desk/events/cup/").text


def test_finishing_warns_of_matches_that_are_still_being_played(new_desk, client):
    desk = new_desk("swiss", ["Ada", "Bo", "Cy", "Di"])
    client.force_login(staff_of(desk.event))

    assert "2 matches have no result" in client.get("/desk/events/cup/finish/").text


def test_finishing_early_says_what_was_left_and_that_a_bye_decided_it(new_desk):
    desk = new_desk("swiss", "ABC")
    desk.run("add-stage", "--format", "single-elimination")
    [resting] = desk.matches("bye")[0]["players"]

    assert desk.run("finish")["cautions"] == [
        "1 match has no result.",
        "Play stops at round 1 of 2.",
        f"{resting} leads with a bye in a round that others have not finished.",
        "Stage 2 has not started.",
    ]


def test_an_event_that_was_played_out_finishes_with_no_caution(new_desk):
    desk = new_desk("swiss", "ABC", rounds=1)
    desk.play_open()

    assert desk.run("finish")["cautions"] == []


def test_check_in_lists_first_those_who_have_not_come(new_desk, client):
    desk = new_desk("swiss", ["Ada", "Bo", "Cy"], pair=False)
    desk.run("open-check-in")
    desk.run("check-in", "Ada", "Bo")
    client.force_login(staff_of(desk.event))

    listed = client.get("/desk/events/cup/rounds/check-in/").context["page"]

    assert [entry.name for entry in listed] == ["Cy", "Ada", "Bo"]


def test_a_result_entered_backwards_is_turned_round_with_one_button(new_desk, client):
    desk = new_desk("single-elimination", ["Ada", "Bo"])
    client.force_login(staff_of(desk.event))
    assert "backwards" not in client.get("/desk/events/cup/matches/1/").text

    desk.results("Ada,Bo,WTLW")

    assert 'value="LTWL">Entered backwards?' in client.get("/desk/events/cup/matches/1/").text
