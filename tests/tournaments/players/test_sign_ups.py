"""A limit on places, the waiting list, approval and withdrawal."""

import pytest
from django.test import Client

from tests.factories import FighterFactory
from tests.tournaments.doings import configure, go_ahead, players_file
from tournaments.codes import new_token
from tournaments.events.services import create_event, finish_event
from tournaments.players.services.roster import drop_player
from tournaments.rounds.services.pairing import pair_next
from tournaments.series.services.events import add_event
from tournaments.series.services.setup import create_series


@pytest.fixture
def cup(db):
    return create_event(slug="cup", format="swiss", settings={"self_join": True, "max_players": 2})


def join(name, **more):
    phone = Client()
    data = {"name": name, "token": new_token()} | more
    phone.page = phone.post("/events/cup/join/", data, follow=True)
    phone.card = f"/events/cup/card/{data['token']}/"
    return phone


def told(phone):
    return phone.get(f"{phone.card}waiting/").text


def names(rows):
    return [each.name for each in rows.all()]


def decide(client, desk, cup, name, decision):
    key = cup.sign_ups.get(name=name).pk
    return client.post(f"{desk}/players/waiting/{key}/", {"decision": decision})


def test_a_withdrawal_gives_its_place_to_the_first_in_line(cup):
    ada, _bo, cy, di = map(join, ["Ada", "Bo", "Cy", "Di"])
    assert "number 2 on the waiting list" in di.page.text
    assert "You have withdrawn" in ada.post(f"{ada.card}withdraw/").text
    assert names(cup.entries) == ["Bo", "Cy"]
    assert "You have a place" in told(cy)
    assert cy.get("/events/cup/me/").url == cy.card
    assert "number 1 on" in told(di)
    assert "has been withdrawn" in ada.post(f"{ada.card}withdraw/").text
    assert "number 2 on" in join("Ada").page.text


def test_sending_twice_waits_once_and_a_namesake_is_asked(cup):
    join("Ada"), join("Bo")
    token = new_token()
    join("Cy", token=token), join("Cy", token=token)
    assert "Is that you?" in join("cy").page.text
    assert names(cup.sign_ups) == ["Cy"]
    assert "number 2 on" in join("cy", other_than="waiting").page.text


def test_a_drop_and_a_higher_limit_move_the_list(cup):
    for name in ["Ada", "Bo", "Cy", "Di", "Ed", "Fay"]:
        join(name)
    drop_player(entry=cup.entries.get(name="Ada"))
    configure(cup, max_players=3)
    assert names(cup.sign_ups) == ["Ed", "Fay"]
    configure(cup, max_players="")
    assert names(cup.sign_ups) == []


def test_once_paired_only_the_desk_lets_anybody_in(cup, client, desk_of):
    ada, _bo, cy = map(join, ["Ada", "Bo", "Cy"])
    players_file(cup, "name\nOver")
    pair_next(event=cup)
    assert ada.post(f"{ada.card}withdraw/").status_code == 409
    for name in ("Ada", "Over"):
        drop_player(entry=cup.entries.get(name=name))
    assert "no longer moves" in told(cy)
    assert "number 2 on" in join("Di").page.text
    decide(client, desk_of(cup), cup, "Cy", "let-in")
    assert "You have a place" in told(cy)


def test_the_desk_approves_turns_away_and_goes_over_the_limit(cup, client, desk_of):
    configure(cup, approve_sign_ups=True, max_players=1)
    desk = desk_of(cup)
    _ada, bo, cy = map(join, ["Ada", "Bo", "Cy"])
    assert "approval" in bo.page.text
    assert "3 sign-ups are waiting" in client.get(f"{desk}/").text
    decide(client, desk, cup, "Ada", "approve")
    decide(client, desk, cup, "Cy", "approve")
    assert "number 1 on" in told(cy)
    asked = decide(client, desk, cup, "Cy", "let-in")
    assert "over its limit of 1" in asked.text
    go_ahead(client, asked)
    configure(cup, max_players=5)
    assert names(cup.entries) == ["Ada", "Cy"]
    go_ahead(client, decide(client, desk, cup, "Bo", "turn-away"))
    assert "off the list" in told(bo)
    left_open = bo.get(f"{bo.card}waiting/", headers={"X-Poll": "1"})
    assert (left_open.status_code, "You are not on the list" in left_open.text) == (200, True)
    assert bo.get(f"{bo.card}waiting/").status_code == 404


def test_somebody_whose_fighter_was_banned_is_told_and_holds_nobody_up(cup):
    FighterFactory(name="Bully")
    join("Ada"), join("Bo")
    cy, _di = join("Cy", fighter="Bully"), join("Di")
    configure(cup, ban="Bully", max_players=3)
    assert names(cup.entries) == ["Ada", "Bo", "Di"]
    assert "Bully" in told(cy)


def test_the_list_can_be_left_after_the_end(cup):
    *_, cy = map(join, ["Ada", "Bo", "Cy"])
    finish_event(event=cup)
    assert "did not get a place" in told(cy)
    cy.post(f"{cy.card}withdraw/")
    assert names(cup.sign_ups) == []


def test_a_waiting_member_whom_the_desk_adds_waits_no_longer(cup):
    add_event(series=create_series(slug="club"), event=cup)
    *_, cy = map(join, ["Ada", "Bo", "Cy"])
    assert "Your pass for" in cy.get("/").text
    link = cup.sign_ups.get().path
    players_file(cup, "name\nCy")
    assert names(cup.sign_ups) == []
    assert "You have a place" in cy.get(link).text


def test_the_desk_is_warned_when_it_adds_a_name_that_is_waiting(cup, client, desk_of):
    for name in ["Ada", "Bo", "Cy"]:
        join(name)
    page = client.post(f"{desk_of(cup)}/players/", {"name": "cy"}, follow=True)
    assert "Cy is on the waiting list too" in page.text
