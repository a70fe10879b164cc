"""Typed points meet the dice on every route, and fighters known only by name pass them by."""

import pytest
from django.core.management import CommandError
from django.urls import reverse

from fighters.services import add_fighter
from tests.factories import MembershipFactory
from tournaments.players.services.roster import change_fighter
from tournaments.shared.queries.events import find_event

# Each player has (4) (6). The winner takes all the others' dice, and loses none.
REAL, SLIP = "25 0 0; 25 0 0", "25 0 0; 26 0 0"
REFUSAL = "Round 2: Small, Small, Small, seated in that order, cannot end this round on 26, 0, 0"


@pytest.fixture
def seat(new_desk, catalogue):
    add_fighter(name="Small", recipe="(4) (6)")
    add_fighter(name="Swing", recipe="(X)")

    def seat(*fighters, format="tables", **settings):
        desk = new_desk(format, [], pair=False, legal_only=False, **settings)
        desk.load(
            "import-players", "name,fighter", map(",".join, zip("ABC", fighters, strict=False))
        )
        desk.run("pair")
        return desk

    return seat


def by_command(desk, client, text):
    desk.run("table-result", 1, text)


def by_correction(desk, client, text):
    desk.run("correct", 1, text)


def by_file(desk, client, text):
    desk.load("import-results", "table,result", [f"1,{text}"])


def by_api(desk, client, text):
    reply = client.post(
        "/api/v1/events/cup/matches/1/report",
        {"result": text},
        content_type="application/json",
        headers={"Authorization": f"Bearer {desk.entry('A').token}"},
    )
    if reply.status_code == 422:
        raise CommandError(reply.json()["detail"])


def by_phone(desk, client, text):
    fill_in(desk, client, f"{desk.entry('A').card_path}matches/1/report/", text)


def by_desk_page(desk, client, text):
    user = MembershipFactory(event=find_event("cup"), role="organizer").user
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    fill_in(desk, client, reverse("desk:match", args=["cup", 1]), text)


def fill_in(desk, client, path, text):
    boxes = {
        f"points{number}_{badge}": points
        for number, each in enumerate(text.split(";"), 1)
        for badge, points in zip(desk.matches()[0]["badges"], each.split(), strict=True)
    }
    reply = client.post(path, boxes)
    if reply.status_code != 302:
        raise CommandError(reply.text)


@pytest.mark.parametrize(
    "send", [by_command, by_correction, by_file, by_api, by_phone, by_desk_page]
)
def test_every_route_holds_a_tables_points_against_the_dice(seat, client, send):
    desk = seat("Small", "Small", "Small")
    with pytest.raises(CommandError, match=REFUSAL):
        send(desk, client, SLIP)
    assert desk.matches()[0]["status"] == "open"
    send(desk, client, REAL)
    assert desk.matches()[0]["check"] == "scores"


def test_only_a_correction_may_leave_out_points_that_the_event_requires(seat, client):
    desk = seat("Small", "Small", "Small", required_check="scores")
    without = f"25 0 0; {desk.matches()[0]['players'][0]}"
    for send in (by_command, by_file, by_api):
        with pytest.raises(CommandError, match="needs everyone's points"):
            send(desk, client, without)
    assert desk.run("correct", 1, without)["status"] == "confirmed"


def test_a_table_is_corrected_against_the_fighters_that_played_it(seat):
    desk = seat("Small", "Small", "Small")
    desk.run("table-result", 1, REAL)
    change_fighter(entry=desk.entry("A"), fighter="Hammer")
    assert desk.run("correct", 1, "0 25 0; 0 25 0")["check"] == "scores"


@pytest.mark.parametrize(
    ("third", "settings", "points"),
    [
        ("Nightmare", {"required_check": "scores"}, SLIP),
        ("Nightmare", {"required_check": "replay"}, SLIP),
        ("", {}, SLIP),
        ("Small", {"variant": "wargame"}, "26 0 0"),
    ],
)
def test_points_that_cannot_be_checked_count_and_say_so(seat, client, third, settings, points):
    desk = seat("Small", "Small", third, **settings)
    assert desk.run("table-result", 1, points)["check"] == "sequence"
    assert "scores not checked" in client.get(reverse("events:match", args=["cup", 1])).text


def test_a_duels_marks_say_who_could_change_sizes(seat):
    desk = seat("Swing", "Small", format="swiss", wins_needed=3)
    header = "player,opponent,result,scores"
    with pytest.raises(CommandError, match=r"Round 3: .* only a round's loser may change sizes"):
        desk.load("import-results", header, ["A,B,WWW,12:0 - 13:0"])
    desk.load("import-results", header, ["A,B,WLWW,12:0 - 13:0 13:0"])
    assert desk.matches()[0]["check"] == "scores"


@pytest.mark.parametrize("required", ["scores", "replay"])
def test_a_fighter_by_name_is_checked_only_by_its_marks(seat, client, required):
    desk = seat("Echo (Fightball)", "Echo", format="swiss", required_check=required)
    for name in "AB":
        assert "at the dice table" not in client.get(desk.entry(name).card_path).text
    assert "Checked only by W and L" in client.get(desk.entry("A").card_path).text
    desk.load("import-results", "player,opponent,result,scores", ["A,B,WW,999:1 7:3"])
    assert desk.matches()[0]["check"] == "sequence"
