"""Pages show what a change would do first. Commands make the change, and say so afterwards."""

import re

import pytest

from brawlboard.core.errors import Conflict
from tests.tournaments.doings import command, go_ahead
from tournaments.players.services.joining import Applicant, add_player
from tournaments.players.services.roster import change_fighter

pytestmark = pytest.mark.usefixtures("catalogue")


@pytest.fixture
def league(new_desk):
    desk = new_desk("round-robin", ["Ada", "Bo", "Cy", "Di"])
    desk.results("Bo,Ada,WW")
    return desk


def test_the_desk_is_asked_before_a_drop_strikes_a_result_off(client, desk_of, league):
    asked = client.post(f"{desk_of(league.event)}/players/1/do/drop/")
    assert re.search(r"Match \d, (Ada v Bo: LL|Bo v Ada: WW) is struck off", asked.text)
    assert league.entry("Ada").active
    go_ahead(client, asked)
    assert league.standings["Bo"]["matches_won"] == 0


def test_a_struck_match_is_marked_until_its_player_is_back(client, league):
    [number] = (match["id"] for match in league.matches("confirmed"))
    pages = [league.entry("Bo").card_path, f"/events/cup/matches/{number}/", "/events/cup/matches/"]
    assert "is struck off" in command("drop", "cup", "Ada")
    assert all("Struck off" in client.get(page).text for page in pages)
    league.run("reinstate", "Ada")
    assert not any("Struck off" in client.get(page).text for page in pages)


def test_from_half_way_results_stay_and_nobody_is_asked(client, desk_of, league):
    league.results("Cy,Ada,WW")
    assert "My results stay" in client.get(league.entry("Ada").card_path).text
    assert client.post(f"{desk_of(league.event)}/players/1/do/drop/").status_code == 302
    assert "Struck off" not in client.get(league.entry("Bo").card_path).text


def test_a_correction_says_when_it_takes_a_leaver_across_half_way(client, desk_of, league):
    league.results("Cy,Ada,WW")
    league.run("drop", "Ada")
    first, second = (match["id"] for match in league.matches("confirmed"))
    assert "consequences" not in league.run("correct", first, "WLW")

    address = f"{desk_of(league.event)}/matches/{first}/"
    asked = client.post(address, {"void": "", "seen_version": 2})
    assert "Ada has left, and this puts them under half way" in asked.text
    assert re.search(rf"Match {second}, .* is struck off", asked.text)
    assert league.matches(id=first)[0]["status"] == "confirmed"
    go_ahead(client, asked)

    [back] = league.run("correct", first, "WW")["consequences"]
    assert "Their matches count again" in back


def test_a_card_from_before_the_first_result_asks_again(client, league):
    asked = client.post(f"{league.entry('Ada').card_path}leave/", {"cascade": "older"})
    assert league.entry("Ada").active
    go_ahead(client, asked)
    assert not league.entry("Ada").active


@pytest.fixture
def after_the_cut(new_desk):
    """A and B are through, and the match returned is the one in which B beat C."""
    desk = new_desk("swiss", "ABCD", rounds=3)
    desk.run("add-stage", "--format=single-elimination", "--cut=2")
    for _round in range(3):
        desk.play_open()
        desk.run("pair")
    [match] = (each for each in desk.matches() if set(each["players"]) == {"B", "C"})
    return desk, match["id"], "LL" if match["players"][0] == "B" else "WW"


def test_a_correction_behind_the_cut_says_who_and_how_to_cut_again(client, desk_of, after_the_cut):
    desk, number, result = after_the_cut
    address = f"{desk_of(desk.event)}/matches/{number}/"
    asked = client.post(address, {"result": result, "seen_version": 1})
    assert "C should have gone through, in place of B." in asked.text
    assert desk.matches(id=number)[0]["winner"] == "B"
    assert "To make the cut again" in go_ahead(client, asked).text

    client.post("/desk/events/cup/rounds/undo/", {"seen_version": desk.event.version})
    desk.run("pair")
    assert desk.matches("open")[0]["players"] == ["A", "C"]


def test_the_command_corrects_behind_the_cut_and_reports_only_news(after_the_cut):
    desk, number, result = after_the_cut
    desk.run("drop", "A")
    assert (
        "C should have gone through, in place of B."
        in desk.run("correct", number, result)["consequences"][0]
    )
    assert "consequences" not in desk.run("correct", number, {"LL": "WW", "WW": "LL"}[result])


def test_withdrawing_a_ruling_that_a_bracket_was_built_on_asks_too(client, desk_of, new_desk):
    desk = new_desk("single-elimination", "ABCD")
    desk.play_out()
    asked = client.post(f"{desk_of(desk.event)}/matches/1/withdraw/", {"seen_version": 1})
    assert "A v B: WW is voided" in asked.text
    go_ahead(client, asked)
    assert desk.matches(id=1)[0]["status"] == "open"


def test_a_ban_names_those_who_use_the_fighter_and_only_once(league):
    change_fighter(entry=league.entry("Cy"), fighter="Avis")
    said = league.run("settings", "--set=ban=Avis,Kith")["consequences"]
    assert said[0] == "Avis is no longer allowed, and is in use by Cy."
    assert "refused until the desk changes their fighter" in said[1]
    assert "consequences" not in league.run("settings", "--set=prize=A pie")


def test_a_ban_names_those_who_have_picked_the_fighter(new_desk):
    desk = new_desk("swiss-6", "AB")
    desk.run("pick", 1, "B", "Avis")
    assert "in use by B." in desk.run("settings", "--set=ban=Avis")["consequences"][0]


def test_removing_a_player_asks_first_and_retires_their_number(client, desk_of, event, cy):
    asked = client.post(f"{desk_of(event)}/players/{cy.badge}/do/remove/")
    assert event.entries.count() == 3
    go_ahead(client, asked)
    assert event.entries.count() == 2
    with pytest.raises(Conflict, match="was removed"):
        add_player(event=event, applicant=Applicant(name="Di", fighter="Avis", badge=cy.badge))
    assert add_player(event=event, applicant=Applicant(name="Di", fighter="Avis")).badge > cy.badge
