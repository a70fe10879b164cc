"""What each release offered and stored must still work. docs/compatibility.md has the promises."""

import gzip
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from games.engine import referee_game
from tests.brawlboard.installations import Installation, new_visitor
from tests.compatibility.surface import public_surface
from tests.sweeps import slow
from tournaments.series.services.archive import restore_series

RELEASES = Path(__file__).with_name("releases")


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def held(release):
    return json.loads((release / "database.json").read_text("utf-8"))


@pytest.fixture
def upgraded(release, tmp_path):
    installation = Installation(tmp_path / "data")
    installation.folder.mkdir()
    stored = gzip.decompress((release / "database.sqlite3.gz").read_bytes())
    installation.database_file.write_bytes(stored)
    return installation


def as_first_given(now, then):
    """`now`, without the keys that have been added since."""
    if isinstance(then, dict):
        return {key: as_first_given(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [as_first_given(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_nothing_that_it_offered_has_gone(release):
    offered = (release / "surface.txt").read_text("utf-8").splitlines()
    assert sorted(set(offered) - set(public_surface())) == []


def test_its_game_records_get_the_same_verdicts(release):
    for record in map(json.loads, (release / "games.jsonl").read_text("utf-8").splitlines()):
        verdict = record.pop("verdict")
        assert verdict["valid"]
        assert as_first_given(referee_game(record).as_json(), verdict) == verdict


def test_its_database_opens_whole(held, upgraded):
    with upgraded.serving() as server, new_visitor() as visitor:
        for path, reply in held["replies"].items():
            assert as_first_given(visitor.get(server.url + path).json(), reply) == reply
        for path in held["cards"]:
            assert "Ada" in visitor.get(server.url + path).text
        for token in held.get("staff_tokens", ()):
            headers = {"Authorization": f"Bearer {token}"}
            assert "week-1" in visitor.get(f"{server.url}/api/v1/desk/events", headers=headers).text

    with closing(sqlite3.connect(upgraded.database_file)) as database:
        for table, rows in held["rows"].items():
            assert database.execute(f"SELECT COUNT(*) FROM {table}").fetchone() == (rows,), table


@pytest.mark.parametrize(
    "file", sorted(RELEASES.glob("*/series.json")), ids=lambda f: f.parent.name
)
def test_its_exported_series_is_restored_with_the_same_season(file, db, client):
    replies = json.loads(file.with_name("database.json").read_text("utf-8"))["replies"]

    restore_series(file=io.BytesIO(file.read_bytes()))

    for path in ("/api/v1/series/league/standings", "/api/v1/events/week-2/matches"):
        assert as_first_given(client.get(path).json(), replies[path]) == replies[path]


@slow
def test_its_events_can_be_put_in_a_series(held, upgraded):
    cards = held["cards"][:2]

    upgraded.run("series", "create", "club")
    for path in cards:
        upgraded.run("series", "add", "club", path.split("/")[2])

    members = json.loads(upgraded.run("series", "links", "club", "--json"))
    [token] = [member["token"] for member in members if member["name"] == "Ada"]
    with upgraded.serving() as server, new_visitor() as visitor:
        for path, reply in held["replies"].items():
            assert as_first_given(visitor.get(server.url + path).json(), reply) == reply
        own_page = f"{server.url}/series/club/card/{token}/"
        held_copy = {"If-None-Match": visitor.get(own_page).headers["ETag"]}
        assert visitor.get(own_page, headers=held_copy).status_code == 304
        for path in cards:
            assert "Ada" in visitor.get(server.url + path).text
            assert "Ada" in visitor.get(server.url + path.replace(path.split("/")[4], token)).text
