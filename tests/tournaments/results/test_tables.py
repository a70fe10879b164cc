"""The `tables` format, from the players' phones and the desk's pages."""

import re

import pytest
from django.urls import reverse

from tests.factories import MembershipFactory
from tests.sweeps import slow
from tournaments.demo import DEMOS
from tournaments.paper.sheets import SHEETS
from tournaments.shared.queries.events import find_event
from tournaments.shared.queries.multiplayer import tables_of_seating

FIRST_WINS, SECOND_WINS = "9 1 1 1; 9 1 1 1", "1 9 1 1; 1 9 1 1"


class Room:
    """Two tables of four. Seats 0 to 3 are at the first, and seat 4 is a stranger to it."""

    def __init__(self, desk, client):
        self.desk, self.client = desk, client
        self.players = [desk.entry(name) for match in desk.matches() for name in match["players"]]

    def post(self, seat, path, **body):
        headers = {"Authorization": f"Bearer {self.players[seat].token}"}
        address = f"/api/v1/events/cup/{path}"
        return self.client.post(address, body, content_type="application/json", headers=headers)

    def say(self, seat, word):
        """Reports a result, confirms or disputes. Gives the reply's code and the table's status."""
        if word in ("confirm", "dispute"):
            reply = self.post(seat, f"matches/1/{word}")
        else:
            reply = self.post(seat, "matches/1/report", result=word)
        return reply.status_code, self.match["status"]

    def send_form(self, seat, **fields):
        return self.client.post(f"{self.players[seat].card_path}matches/1/report/", fields)

    @property
    def match(self):
        return self.desk.matches()[0]


@pytest.fixture
def new_room(new_desk, client):
    return lambda **settings: Room(new_desk("tables", "ABCDEFGH", **settings), client)


@pytest.fixture
def room(new_room):
    return new_room()


def sign_in(client, event):
    user = MembershipFactory(event=event, role="organizer").user
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")


def test_a_report_counts_once_somebody_else_at_the_table_confirms_it(room):
    assert room.say(1, "confirm") == (409, "open")
    assert room.say(0, FIRST_WINS) == (201, "pending")
    assert room.desk.standings[room.players[3].name]["waiting"] == 1
    assert room.say(0, FIRST_WINS) == (200, "pending")
    assert room.say(0, "confirm") == (403, "pending")
    assert room.say(4, "confirm") == room.say(4, FIRST_WINS) == (403, "pending")
    assert room.say(2, "confirm") == room.say(2, "confirm") == (200, "confirmed")
    assert room.match["winner"] == room.players[0].name


def test_a_matching_report_confirms_and_its_points_stay_open_to_the_first_reporter(room):
    room.say(1, f"winner {room.players[0].name}")
    assert room.say(0, FIRST_WINS) == (200, "confirmed")
    assert room.desk.standings[room.players[0].name]["points"] == 18
    assert room.say(1, "dispute") == (200, "disputed")


def test_a_third_player_cannot_confirm_over_an_objection(room):
    room.say(0, FIRST_WINS)
    assert room.say(1, SECOND_WINS) == room.say(2, "confirm") == (200, "disputed")
    assert room.say(1, "confirm") == (200, "confirmed")


def test_a_reporter_who_comes_round_settles_the_dispute(room):
    room.say(0, FIRST_WINS)
    room.say(1, SECOND_WINS)
    assert room.say(0, SECOND_WINS) == (200, "confirmed")
    assert room.match["winner"] == room.players[1].name


def test_two_players_cannot_bind_a_third_but_the_desk_can(room):
    room.say(0, FIRST_WINS)
    room.say(1, "confirm")
    assert room.say(1, "dispute") == room.say(0, SECOND_WINS) == (409, "confirmed")
    assert room.say(2, "dispute") == (200, "disputed")
    room.desk.run("settle", 1, FIRST_WINS)
    assert room.say(3, "dispute") == (409, "confirmed")


def test_a_trusted_report_counts_at_once_and_can_be_disputed(new_room):
    room = new_room(confirmation="trust")
    assert room.say(0, FIRST_WINS) == (201, "confirmed")
    assert room.say(1, "dispute") == (200, "disputed")


def test_the_desk_confirms_waiting_tables_in_one_go(room):
    room.say(0, FIRST_WINS)
    assert room.desk.run("confirm-all") == {"confirmed": 1}
    assert room.match["rounds"][0]["points"] == [9, 1, 1, 1]


def test_an_event_that_needs_scores_needs_the_points_of_every_round(new_room):
    room = new_room(required_check="scores")
    assert room.say(0, f"9 1 1 1; {room.players[0].name}") == (422, "open")
    assert room.say(0, FIRST_WINS) == (201, "pending")


def test_a_report_against_one_opponent_is_refused(room):
    reply = room.post(0, "results", opponent=room.players[1].name, result="WW")
    assert (reply.status_code, "whole table" in reply.json()["detail"]) == (409, True)


def test_the_form_checks_each_round_and_keeps_what_was_typed(room):
    badges = [player.badge for player in room.players[:4]]
    points = {f"points1_{badge}": f"{n}.5" for n, badge in enumerate(badges, 40)}
    page = room.send_form(0, winner1=badges[0], winner2=badges[3], **points)
    assert page.status_code == 422
    assert "these points disagree" in page.text
    assert 'value="43.5"' in page.text
    assert room.send_form(0, winner2=badges[3], **points).status_code == 302
    assert room.match["result"] == "0–0–0–2"


def test_a_form_from_before_somebody_left_is_not_taken_unseen(room):
    badges = [player.badge for player in room.players[:4]]
    room.desk.run("drop", room.players[3].name)
    page = room.send_form(0, seating=str(badges), winner1=badges[0], winner2=badges[0])
    assert "players at this table have changed" in page.text
    assert room.match["status"] == "open"


def test_the_desk_settles_a_dispute_but_not_one_that_has_moved_on(room, client):
    room.say(0, FIRST_WINS)
    room.say(1, SECOND_WINS)
    sign_in(client, room.desk.event)
    overview = client.get(reverse("desk:overview", args=["cup"])).text
    assert f'value="{SECOND_WINS}; winner #{room.players[1].badge}"' in overview
    address = reverse("desk:match", args=["cup", 1])
    assert (
        "Somebody changed" in client.post(address, {"result": SECOND_WINS, "seen_version": 1}).text
    )
    client.post(address, {"result": SECOND_WINS, "seen_version": 2})
    assert room.match["winner"] == room.players[1].name
    client.post(address, {"void": "", "seen_version": 3})
    assert room.match["status"] == "void"


def pages_of(event):
    slug, entries = event.slug, event.entries.all()[:4]
    public = ["standings", "matches", "pairings"]
    desk = ["overview", "matches", "rounds", "log", "settings", "finish", "undo", "import_results"]
    yield from (reverse(f"events:{name}", args=[slug]) for name in public)
    yield reverse("events:pairings", args=[slug]) + "?by=table"
    yield from (reverse(f"desk:{name}", args=[slug]) for name in desk)
    yield from (reverse("desk:export", args=[slug, what, "csv"]) for what in public[:2])
    suitable = (key for key, sheet in SHEETS.items() if sheet.suits(event.stage))
    yield from (reverse("desk:sheet", args=[slug, key]) for key in suitable)
    for match in event.matches.all():
        yield from (
            reverse(f"{area}:match", args=[slug, match.number]) for area in ("events", "desk")
        )
    for entry in entries:
        yield from (entry.card_path, entry.get_absolute_url())
        yield reverse("events:tiebreaks", args=[slug, entry.badge])


def test_every_page_opens_with_tables_of_two_in_every_state(new_desk, client):
    room = Room(new_desk("tables", "ABCDEFGH", variant="wargame", table_size=2), client)
    room.say(0, "9 1")
    room.say(1, "1 9")
    room.desk.run("table-result", 2, "5 5")
    room.desk.run("correct", 3, "void")
    sign_in(client, room.desk.event)
    assert [page for page in pages_of(room.desk.event) if client.get(page).status_code != 200] == []


@slow
def test_the_demo_shows_each_rounds_prey_on_the_card_and_on_paper(catalogue, client):
    DEMOS["demo-tables"]("hunt", None)
    event = find_event("hunt")
    sign_in(client, event)
    assert [page for page in pages_of(event) if client.get(page).status_code != 200] == []
    table = tables_of_seating(event.stage, 2)[0]
    expected = [table.names[seat] for seat in (1, 4, 2, 3)]
    assert table.places[0].prey == expected
    assert "Prey in round 4" in client.get(table.entries[0].card_path).text
    sheet = client.get(reverse("desk:sheet", args=["hunt", "table-sheets"]))
    hunted = re.findall(r"hunts seat (\d)", sheet.text)
    assert "".join(hunted[:20]) == "23451" + "51234" + "34512" + "45123"


@pytest.mark.parametrize("by_rounds", [True, False])
def test_a_tick_left_from_the_old_result_gives_way_to_its_correction(room, by_rounds):
    old, new = room.players[:2]
    room.desk.run("table-result", 1, f"winner {old.name}")
    sign_in(room.client, room.desk.event)
    rounds = {"winner1": new.badge, "winner2": new.badge, "winners": [old.badge]}
    said = rounds if by_rounds else {"winners": [old.badge, new.badge]}
    room.client.post("/desk/events/cup/matches/1/", said | {"seen_version": 1})
    assert room.match["winner"] == new.name
