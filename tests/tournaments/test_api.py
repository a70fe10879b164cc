import pytest

from tests.factories import EntryFactory
from tests.tournaments.doings import enter, matches
from tournaments.api.schemas import MatchesOut, MatchOut, StandingsOut

ROOT = "/api/v1/events/con"


@pytest.fixture
def post(client):
    def post(player, path, body=None, **headers):
        headers["Authorization"] = f"Bearer {player.token}"
        return client.post(f"{ROOT}/{path}", body or {}, "application/json", headers=headers)

    return post


def test_a_report_gets_201_and_its_answer_200(post, ada, bo):
    first = post(ada, "results", {"opponent": "Bo", "result": "WLW"})
    second = post(bo, "results", {"opponent": "#1", "result": "LWL"})
    assert (first.status_code, first.json()["status"]) == (201, "pending")
    assert second.status_code == 200
    match = MatchOut(**second.json())
    assert (match.id, match.players, match.result, match.winner) == (1, ["Ada", "Bo"], "WLW", "Ada")


@pytest.mark.parametrize(("action", "status"), [("confirm", "confirmed"), ("dispute", "disputed")])
def test_the_opponent_alone_confirms_or_disputes(post, ada, bo, cy, action, status):
    post(ada, "results", {"opponent": "Bo", "result": "WW"})
    assert [post(each, f"matches/1/{action}").status_code for each in (ada, cy)] == [403, 403]
    assert post(bo, f"matches/2/{action}").status_code == 404
    assert [post(bo, f"matches/1/{action}").json()["status"] for _ in "12"] == [status] * 2


def test_a_repeated_key_gives_the_first_answer_and_records_nothing(post, event, ada, bo):
    key = {"Idempotency-Key": "one"}
    first = post(ada, "results", {"opponent": "Bo", "result": "WW"}, **key)
    assert post(bo, "matches/1/confirm", **key).json()["status"] == "confirmed"
    again = post(ada, "results", {"opponent": "Bo", "result": "WW"}, **key)
    assert (again.status_code, again.json()) == (201, first.json())
    assert matches(event, "id") == [(1,)]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"opponent": "Bo", "result": "WWL"}, "impossible"),
        ({"opponent": "Boo", "result": "WW"}, "Did you mean Bo?"),
        ({"opponent": "\x00", "result": "WW"}, "missing"),
        ({"opponent": "Bo"}, "result is missing"),
        ({"result": "WW"}, "opponent"),
        ({"opponent": "Bo", "record": {"rounds": 7}}, "record was refused"),
    ],
)
def test_a_refusal_says_why(post, event, ada, bo, body, cause):
    response = post(ada, "results", body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]
    assert matches(event, "id") == []


def test_a_missing_or_wrong_token_gets_401(client, post, ada, bo):
    body = {"opponent": "Bo", "result": "WW"}
    assert client.post(f"{ROOT}/results", body, "application/json").status_code == 401
    assert post(EntryFactory(), "results", body).status_code == 401


def test_public_replies_fit_their_schemas_and_see_each_write(client, ada, bo):
    assert client.get(f"{ROOT}/matches").json() == {"matches": []}
    enter(ada, bo, "WLW")
    assert MatchesOut(**client.get(f"{ROOT}/matches").json()).matches[0].winner == "Ada"
    table = client.get(f"{ROOT}/standings")
    assert [row.average for row in StandingsOut(**table.json()).standings] == [".667", ".333"]
    assert ada.token not in table.text
    assert client.get("/api/v1/events/nope/standings").status_code == 404


def test_the_openapi_document_lists_the_routes(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    wanted = ["standings", "matches", "results", "matches/{id}/confirm", "matches/{id}/dispute"]
    assert {f"/api/v1/events/{{slug}}/{path}" for path in wanted} <= paths.keys()
