import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.factories import MembershipFactory
from tests.sweeps import slow
from tournaments.demo import DEMOS
from tournaments.display.queries.bracket import shorten
from tournaments.models import Membership
from tournaments.rounds.drafts import Draft
from tournaments.shared.queries.events import find_event

pytestmark = pytest.mark.django_db

ORGANIZERS_ONLY = ["pair", "swap", "publish", "seat", "undo", "stages", "remove_stage", "cut"]


@pytest.fixture
def as_staff(client):
    def as_staff(event, role=Membership.Role.ORGANIZER):
        user = MembershipFactory(event=event, role=role).user
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")

        def post(route, *arguments, **data):
            address = reverse(f"desk:{route}", args=[event.slug, *arguments])
            return client.post(address, data, follow=True)

        return post

    return as_staff


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


@slow
@pytest.mark.parametrize(
    ("slug", "page", "expected"),
    [
        ("demo-swiss", "pairings/?by=table", "Tables still out: 5, 6, 7"),
        ("demo-round-robin", "cross-table/", "Group 2"),
        ("demo-swiss-6", "players/1/tiebreaks/", "Head-to-head"),
        ("demo-single-elimination", "bracket/", "Third place"),
        ("demo-double-elimination", "bracket/?follow=3", "Winner of match"),
    ],
)
def test_each_format_has_a_demo_to_look_round(client, catalogue, as_staff, slug, page, expected):
    DEMOS[slug](slug, None)
    event = find_event(slug)
    assert expected in words(client.get(f"/events/{slug}/{page}"))
    as_staff(event)
    for route in ("rounds", "stages", "undo", "check_in"):
        assert client.get(reverse(f"desk:{route}", args=[slug])).status_code == 200
    assert client.get(event.entries.first().card_path).status_code == 200


@pytest.mark.parametrize("kind", ["swiss", "round-robin", "swiss-6", "double-elimination"])
def test_pages_say_so_before_the_start_and_shrug_off_nonsense(client, new_desk, kind):
    new_desk(kind, "ABC", pair=False)
    pages = {
        "pairings",
        {"swiss": "pairings", "double-elimination": "bracket"}.get(kind, "cross-table"),
    }
    for page in pages:
        response = client.get(f"/events/cup/{page}/?round=x&stage=-1&follow={'9' * 30}&page=²")
        assert "Not paired yet" in words(response)


@pytest.mark.parametrize(
    ("kind", "page"),
    [("swiss", "pairings"), ("double-elimination", "bracket"), ("round-robin", "cross-table")],
)
def test_a_larger_field_takes_no_more_queries(client, new_desk, kind, page):
    counts = []
    for size in (4, 12):
        new_desk(kind, [f"P{n}" for n in range(size)], slug=f"cup{size}")
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/events/cup{size}/{page}/").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_names_stay_text_in_the_bracket_and_long_ones_are_shortened(client, new_desk):
    new_desk("single-elimination", ["<script>x</script>", "Wolfeschlegelsteinhausen the Second"])
    page = client.get("/events/cup/bracket/").text
    assert "<script>x" not in page
    assert "<title>Wolfeschlegelsteinhausen the Second</title>" in page
    assert shorten("林" * 20) == "林" * 9 + "…"


def test_a_draft_is_seen_by_the_desk_alone_until_it_is_published(client, new_desk, as_staff):
    desk = new_desk("swiss", "ABCD", pair=False)
    post = as_staff(desk.event)
    assert "is not published yet" in words(post("pair"))
    assert "Not paired yet" in words(client.get("/events/cup/pairings/"))
    assert "Table" not in words(client.get(desk.entry("A").card_path))

    seen = Draft.of(desk.event.stage)
    one, other = (fixture.players[0] for fixture in seen.fixtures)
    assert "Set by the organizer" in words(post("swap", one=one, other=other, seen=seen.digest))
    assert "Somebody else has changed" in words(post("publish", seen=seen.digest))
    post("publish", seen=Draft.of(desk.event.stage).digest)
    assert len(desk.matches("open")) == 2


def test_an_old_pair_button_does_not_make_the_cut(new_desk, as_staff):
    desk = new_desk("swiss", "AB")
    desk.play_open()
    desk.run("add-stage", "--format=single-elimination")
    assert "moved on since you looked" in words(as_staff(desk.event)("pair"))
    assert desk.event.stage.number == 1


def test_a_refused_result_stays_in_its_box(new_desk, as_staff):
    post = as_staff(new_desk("swiss", "AB").event, Membership.Role.SCOREKEEPER)
    response = post("table_result", number=1, player=1, opponent=2, result="WWL")
    assert "WWL is impossible" in words(response)
    assert 'value="WWL"' in response.text


@pytest.mark.parametrize("route", [*ORGANIZERS_ONLY, "check_in_everyone"])
def test_a_scorekeeper_cannot_pair(new_desk, as_staff, route):
    post = as_staff(new_desk("swiss", "AB", pair=False).event, Membership.Role.SCOREKEEPER)
    assert post(route).status_code == 403


def test_the_desk_sees_a_corrections_consequences_and_approves_only_those(new_desk, as_staff):
    desk = new_desk("single-elimination", "ABCD")
    desk.play_open()
    post = as_staff(desk.event)

    def correct(go_ahead=""):
        response = post("match", 1, result="LL", seen_version=1, cascade=go_ahead)
        offered = re.search(r'name="cascade" value="(\w+)"', response.text)
        return words(response), offered and offered[1]

    page, go_ahead = correct()
    assert "Match 3 (Final), A v B, becomes D v B." in page
    desk.play_open()
    page, go_ahead = correct(go_ahead)
    assert "A v B: WW is voided" in page
    assert desk.ranks["A"] == 1
    correct(go_ahead)
    assert [match["players"] for match in desk.matches("open")] == [["D", "B"]]


def test_a_card_says_where_to_go_or_why_not(client, new_desk):
    desk = new_desk("swiss", "ABC", pair=False)
    desk.run("open-check-in")
    for name in "ABC":
        client.post(f"{desk.entry(name).card_path}check-in/")
    desk.run("pair")
    [match], [bye] = desk.matches("open"), desk.matches("bye")
    one, other = match["players"]
    assert f"Table 1 Swiss round 1 v {other}" in words(client.get(desk.entry(one).card_path))
    assert "You have the bye" in words(client.get(desk.entry(bye["winner"]).card_path))


def test_a_pick_reaches_no_other_page_until_both_are_in(client, catalogue, new_desk):
    desk = new_desk("swiss-6", "AB")
    mine, theirs = (desk.entry(name).card_path for name in "AB")
    refused = client.post(f"{mine}matches/1/pick/", {"fighter": "Avvis"})
    assert 'value="Avvis"' in refused.text
    client.post(f"{mine}matches/1/pick/", {"fighter": "Avis"})

    def shows_the_pick(address):
        return "Avis" in re.sub(r"(?s)<datalist.*?</datalist>", "", client.get(address).text)

    others = [
        theirs,
        "/events/cup/matches/1/",
        "/events/cup/players/1/",
        "/api/v1/events/cup/matches",
    ]
    assert shows_the_pick(mine)
    assert not any(map(shows_the_pick, others))
    client.post(f"{theirs}matches/1/pick/", {"fighter": "Hammer"})
    assert "Your Hammer against their Avis" in words(client.get(theirs))


def test_the_standings_of_an_earlier_stage_stay_public(client, new_desk):
    desk = new_desk("swiss", "AB")
    desk.play_open()
    desk.run("add-stage", "--format=single-elimination")
    desk.run("pair")
    assert "Points" not in words(client.get("/events/cup/"))
    assert "Points" in words(client.get("/events/cup/stages/?stage=1"))


def test_the_desk_seeds_by_hand_and_fixes_a_table(new_desk, as_staff):
    desk = new_desk("single-elimination", "AB", pair=False)
    post = as_staff(desk.event)
    assert "Fixed table 0:" in words(post("place_player", 2, seed=0, table=0))
    post("place_player", 2, seed=0, table=9)
    post("pair")
    assert [(match["table"], match["players"]) for match in desk.matches()] == [(9, ["B", "A"])]


def test_the_api_takes_a_paired_report_and_its_mirror_image(client, new_desk):
    desk = new_desk("single-elimination", "ABC")

    def report(player, opponent, result):
        return client.post(
            "/api/v1/events/cup/results",
            {"opponent": opponent, "result": result},
            content_type="application/json",
            headers={"Authorization": f"Bearer {desk.entry(player).token}"},
        ).status_code

    assert report("A", "B", "WW") == 409
    assert report("B", "C", "WL time") == 422
    assert (report("C", "B", "LWW"), report("B", "C", "1-2")) == (201, 200)
    assert [match["players"] for match in desk.matches("open")] == [["A", "C"]]


def test_a_scorekeeper_sees_the_clock_and_cannot_set_it_or_move_a_match(client, new_desk, as_staff):
    desk = new_desk("swiss", "AB", round_minutes=30)
    post = as_staff(desk.event, Membership.Role.SCOREKEEPER)
    assert post("clock", action="pause").status_code == 403
    assert post("move_match", 1, table=9).status_code == 403
    page = client.get("/desk/events/cup/rounds/").text
    assert "Round ends at" in page
    assert "Pause" not in page
    assert "move-to" not in client.get("/desk/events/cup/matches/1/").text
