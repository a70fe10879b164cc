"""A script at the desk, and the page that gives it a token."""

import re

import pytest

from tests import lived_in
from tests.factories import MembershipFactory, OrganizerFactory
from tests.tournaments.doings import matches, report
from tournaments.api.desk import schemas
from tournaments.api.tokens import make_token
from tournaments.models import Event, StaffReceipt, StaffToken
from tournaments.players.services.roster import anonymize_player
from tournaments.series.services.setup import create_series


class Script:
    def __init__(self, client, user, token=None):
        self.client, self.user = client, user
        self.headers = {"Authorization": f"Bearer {token or make_token(user=user, name='Bot')}"}

    def get(self, path):
        return self.client.get(f"/api/v1/desk/events{path}", headers=self.headers)

    def post(self, path, key="", **body):
        headers = self.headers | {"Idempotency-Key": key}
        address = f"/api/v1/desk/events{path}"
        return self.client.post(address, body or "", "application/json", headers=headers)

    def do(self, path, key="", **body):
        response = self.post(path, key, **body)
        assert response.status_code in (200, 201), response.json()
        return response.json()


@pytest.fixture
def script(client, event):
    return Script(client, MembershipFactory(event=event).user)


def test_a_script_runs_an_event_from_start_to_finish(script):
    chosen = {"wins_needed": 2, "third_place": False, "starts_at": "2020-05-01 14:00"}
    chosen |= {"timezone": "Europe/Berlin"}
    made = script.do("", slug="cup", format="single-elimination", settings=chosen)
    assert schemas.EventDone(**made).role == "owner"
    assert made["settings"]["starts_at"] == "2020-05-01T14:00:00+02:00"
    for seed, name in enumerate(["Ada", "Bo", "Cy", "Di", "Ed"], 1):
        assert schemas.PlayerDone(**script.do("/cup/players", name=name, seed=seed)).badge == seed
    assert script.do("/cup/open-check-in")["checked_in"] == 0
    assert "at least 2" in script.get("/cup").json()["obstacle"]
    for badge in (1, 2, 3, 4):
        assert script.do(f"/cup/players/{badge}/check-in")["checked_in"]

    paired = schemas.PairDone(**script.do("/cup/pair"))
    assert [m.players for m in paired.matches] == [["Ada", "Di"], ["Bo", "Cy"], [None, None]]
    assert script.do("/cup/players/4/drop")["status"] == "dropped"
    assert script.do("/cup/results", player="Cy", opponent="#2", result="WLW")["winner"] == "Cy"
    assert schemas.MatchDone(**script.do("/cup/matches/3/result", result="0-2")).winner == "Cy"

    assert script.do("/cup/finish")["champions"] == ["Cy"]
    assert script.post("/cup/players", name="Flo").status_code == 409
    assert script.do("/cup/reopen")["finished"] is False
    log = Event.objects.get(slug="cup").log
    assert set(log.values_list("by_staff", flat=True)) == {script.user.username}


def test_a_script_settles_a_dispute_and_takes_its_ruling_back(script, ada, bo):
    report(ada, bo, "WW")
    report(bo, ada, "WW")
    seen = script.get("/con/matches/1").json()
    assert [(c["badge"], c["result"]) for c in seen["claims"]] == [(1, "WW"), (2, "LL")]
    assert script.post("/con/matches/1/confirm").status_code == 409
    assert script.post("/con/finish").status_code == 409

    ruling = {"seen_version": seen["version"]}
    assert script.do("/con/matches/1/result", result="LL", **ruling)["winner"] == "Bo"
    assert script.post("/con/matches/1/result", result="WW", **ruling).status_code == 409
    assert script.do("/con/matches/1/withdraw-ruling")["status"] == "disputed"
    assert script.do("/con/matches/1/void")["status"] == "void"
    report(ada, bo, "WLW", new_meeting=True)
    assert script.do("/con/matches/2/confirm")["status"] == "confirmed"


def test_a_script_rules_on_a_table(client, db):
    owner = OrganizerFactory()
    lived_in.paired("tables", owner=owner)
    script = Script(client, owner)
    last = script.get("/cup/matches/1").json()["players"][-1]

    assert script.do("/cup/matches/1/result", result=f"winner {last}")["winners"] == [last]


def test_voiding_played_matches_takes_cascade_and_is_listed(client, new_desk):
    new_desk("single-elimination", ["Ada", "Bo", "Cy", "Di"]).play_out()
    script = Script(client, OrganizerFactory(is_superuser=True))

    assert script.post("/cup/matches/1/result", result="LL").status_code == 409
    assert script.do("/cup/matches/1/result", result="LL", cascade=True)["consequences"]
    assert script.get("/cup/matches/3").json()["status"] == "open"


def test_a_token_has_its_owners_role_as_it_is_now(script, event, ada):
    membership = event.memberships.all()
    assert script.do("/con/players", "k", name="Bo", fighter="Avis", contact="bo@example.org")

    membership.update(role="scorekeeper")
    assert script.post("/con/players", "k", name="Bo").status_code == 403  # Nor its old answer.
    roster = script.get("/con/players")
    assert [each["name"] for each in roster.json()["players"]] == ["Ada", "Bo"]
    assert "bo@example.org" not in roster.text
    assert ada.token not in roster.text

    membership.delete()
    assert script.get("/con/players").status_code == 403
    assert script.get("").json() == {"events": []}

    script.user.is_active = False
    script.user.save()
    assert script.get("").status_code == 401


def test_neither_a_session_nor_a_players_token_opens_the_desks_api(desk, ada):
    assert desk.post("/api/v1/desk/events/con/finish").status_code == 401
    refused = Script(desk, None, ada.token).get("/con/players")
    assert (refused.status_code, "staff token" in refused.json()["detail"]) == (401, True)


def test_only_an_organizer_of_a_series_creates_an_event_in_it(script):
    create_series(slug="theirs")
    create_series(slug="mine", owner=script.user)

    assert script.post("", slug="a", format="swiss", series="theirs").status_code == 403
    script.do("", slug="a", format="swiss", series="mine")
    assert Event.objects.get(slug="a").series.slug == "mine"


def test_a_repeated_key_gives_the_first_answer_and_changes_nothing(script, client, event, ada, bo):
    result = {"player": "Ada", "opponent": "Bo", "result": "WW"}
    assert script.do("/con/results", "a", **result) == script.do("/con/results", "a", **result)
    assert matches(event, "id") == [(1,)]
    new = {"slug": "cup", "format": "swiss"}
    assert [script.post("", "b", **new).status_code for _ in "12"] == [201, 201]

    assert "another address" in script.post("/con/finish", "a").json()["detail"]
    assert Script(client, script.user).do("/con/results", "a", **result)["id"] == 2


def test_anonymizing_forgets_the_answers_but_not_the_keys(script, event, ada):
    sam = {"name": "Sam Secret", "fighter": "Avis"}
    script.do("/con/players", "k", **sam)
    anonymize_player(entry=event.entries.get(badge=2))

    assert script.post("/con/players", "k", **sam).status_code == 410
    assert "Sam" not in str(list(StaffReceipt.objects.values()))
    assert event.entries.count() == 2


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("", {"slug": "con", "format": "swiss"}, 422, "already exists"),
        ("", {"slug": "a", "format": "swiss", "settings": {"round": 3}}, 422, "Try rounds"),
        ("/con/players", {"name": "Bo", "figther": "Avis"}, 422, "figther"),
        ("/con/players", {"name": "Bo", "fighter": "Avis", "badge": 1}, 409, "belongs to Ada"),
        ("/con/players/9/drop", {}, 404, "#9"),
        ("/con/matches/9/void", {}, 404, "no match 9"),
        ("/nowhere/pair", {}, 404, "no event"),
    ],
)
def test_a_refusal_says_why(script, ada, path, body, status, cause):
    response = script.post(path, **body)

    assert (response.status_code, cause in response.json()["detail"]) == (status, True)
    assert (Event.objects.get().version, Event.objects.get().entries.count()) == (0, 1)


def test_a_token_is_made_once_kept_as_a_digest_and_revoked(desk):
    form = {"name": "Chat bot", "key": "one"}
    pages = [desk.post("/desk/tokens/", form) for _ in "12"]
    [secret] = {re.search(r"staff_\w+", page.text)[0] for page in pages}
    token = StaffToken.objects.get()
    script = Script(desk, token.user, secret)
    assert "no-store" in pages[0]["Cache-Control"]
    assert secret[6:] not in str(vars(token)) + desk.get("/desk/tokens/").text
    assert script.get("/con").status_code == 200

    assert "is revoked" in desk.post(f"/desk/tokens/{token.pk}/revoke/", follow=True).text
    assert "has been revoked" in desk.post("/desk/tokens/", form).text  # The page, reloaded.
    assert script.get("/con").status_code == 401


def test_nobody_sees_or_revokes_anothers_token(desk):
    make_token(user=OrganizerFactory(), name="Overlay")

    page = desk.post(f"/desk/tokens/{StaffToken.objects.get().pk}/revoke/", follow=True)

    assert "Overlay" not in page.text
    assert StaffToken.objects.exists()


def test_old_receipts_are_dropped(script, ada, monkeypatch):
    monkeypatch.setattr("tournaments.api.tokens.RECEIPTS_UNTIL_FORGOTTEN", 1)
    for name in "ABCD":
        script.do("/con/players", name, name=name, fighter="Avis")

    assert sorted(StaffReceipt.objects.values_list("answer__name", flat=True)) == ["C", "D"]
