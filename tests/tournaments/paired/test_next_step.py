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

    assert "2 matches have no result yet" in client.get("/desk/events/cup/finish/").text
