"""Real files lost, damaged and out of room. After each, the last good backup must restore."""

import json
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from brawlboard.models import ServerValue
from brawlboard.storage.backups import folder
from tests.brawlboard.installations import Installation, free_port, new_visitor
from tests.brawlboard.test_backups import PASSWORD, query
from tests.brawlboard.test_laptop import order
from tests.brawlboard.test_serve import submit
from tests.sweeps import slow
from tests.unix import keyboard, resource_limits, room_for

NAMES = [f"Player {number}" for number in range(30)]
PAIRS = [(one, other) for at, one in enumerate(NAMES) for other in NAMES[:at]]
BACKED_UP, PLAYED = 200, 300


@pytest.fixture(scope="module")
def played_folder(tmp_path_factory, migrated_folder):
    """An event with an organizer, whose only backup lacks its latest results."""
    files = tmp_path_factory.mktemp("played")
    played = Installation(shutil.copytree(migrated_folder, files / "data"))
    (files / "players.csv").write_text("name,fighter\n" + "".join(f"{n},Avis\n" for n in NAMES))
    for name, pairs in {"early": PAIRS[:BACKED_UP], "late": PAIRS[BACKED_UP:PLAYED]}.items():
        rows = "".join(f"{one},{other},WLW\n" for one, other in pairs)
        (files / f"{name}.csv").write_text(f"player,opponent,result\n{rows}")
    played.run("organizer", "add", "ada", typed=PASSWORD)
    played.run("event", "create", "con", "--format", "free-for-all")
    played.run("event", "import-players", "con", files / "players.csv")
    played.run("event", "import-results", "con", files / "early.csv")
    played.run("housekeep")
    played.run("event", "import-results", "con", files / "late.csv")
    return played.folder


@pytest.fixture
def played(played_folder, tmp_path):
    return Installation(shutil.copytree(played_folder, tmp_path / "data"))


def backups(installation):
    return sorted(installation.folder.glob("backups/automatic-*"))


def count_matches(installation):
    return query(installation.database_file, "SELECT count(*) FROM tournaments_match")[0][0]


def zero_a_page(file, table, *, which=-1):
    """One of the pages that hold the table's rows."""
    with closing(sqlite3.connect(file)) as database:
        [size] = database.execute("PRAGMA page_size").fetchone()
        [root] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with file.open("r+b") as data:
        data.seek((root[0] - 1) * size)
        page = data.read(size)
        assert page[0] == 5, "The table must be large enough to have a page of pointers."
        at = 8 if which == -1 else int.from_bytes(page[12:14])
        data.seek((int.from_bytes(page[at : at + 4]) - 1) * size)
        data.write(bytes(size))


def signed_in(server):
    visitor = new_visitor()
    account = {"username": "ada", "password": PASSWORD.strip()}
    assert submit(visitor, f"{server.url}/accounts/login/", account).status_code == 302
    return visitor


@slow
@pytest.mark.parametrize("lose", [os.unlink, lambda file: os.truncate(file, 0)], ids=["gone", "0"])
def test_a_lost_database_stops_everything_and_names_the_latest_backup(played, lose):
    [backup] = backups(played)
    backup.with_name("automatic-20990101-000000-000000.sqlite3").write_bytes(
        backup.read_bytes()[:50_000]  # A later one that would not restore is passed over.
    )
    lose(played.database_file)

    for command in (["serve", "--port", free_port()], ["housekeep"], ["migrate"]):
        refusal = played.refusal(*command)
        assert f'restore "{backup}"' in refusal
        assert "--start-afresh" in refusal

    played.run("restore", backup)
    assert count_matches(played) == BACKED_UP


@pytest.mark.parametrize(("typed", "matches"), [("what?\n1\n", BACKED_UP), ("2\n", 0)])
@slow
def test_whoever_starts_the_server_is_asked_about_a_lost_database(played, typed, matches):
    before = backups(played)
    played.database_file.unlink()

    with keyboard(typed) as keys, played.serving(stdin=keys) as server:
        assert new_visitor().get(f"{server.url}/healthz").text == "ok\n"

    assert before[0].name in server.log.read_text("utf-8")
    assert count_matches(played) == matches
    assert backups(played)[0] == before[0]


@slow
def test_a_database_lost_while_serving_is_told_and_not_restored_under_the_server(played):
    with played.serving() as server:
        visitor = signed_in(server)
        played.database_file.unlink()

        assert visitor.get(f"{server.url}/healthz").status_code == 503
        assert "database file has gone" in visitor.get(f"{server.url}/desk/events/con/").text
        assert "Stop the server" in played.refusal("restore", backups(played)[0])

    played.run("restore", backups(played)[0])
    assert count_matches(played) == BACKED_UP


def test_a_restore_waits_for_every_server_on_postgresql(on_postgresql, played):
    with on_postgresql.serving():
        assert "Stop the server" in on_postgresql.refusal("restore", backups(played)[0])

    on_postgresql.run("restore", backups(played)[0])


@pytest.fixture
def back_up_at(transactional_db, settings, tmp_path, monkeypatch):
    settings.BACKUP_DIR, start = tmp_path, timezone.now()

    def back_up_at(minutes):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=minutes))
        return folder.keep_automatic_backup()

    monkeypatch.setattr(folder, "KEPT_PER_PERIOD", {"%Y%m%d%H%M": 2})
    return back_up_at


def test_rotation_leaves_another_databases_backups(back_up_at, tmp_path):
    theirs = [back_up_at(0), back_up_at(5)]
    ServerValue.objects.all().delete()  # As in a fresh database, or a restored one.

    ours = [back_up_at(minutes) for minutes in (10, 15, 20)]

    assert sorted(tmp_path.iterdir()) == theirs + ours[1:]


def test_the_newest_backups_are_kept_when_the_clock_is_set_back(back_up_at):
    taken = [back_up_at(minutes) for minutes in (60, 65, 5, 10)]

    assert [backup.file for backup in folder.kept_backups()] == [taken[3], taken[2]]
    assert folder.latest_whole_backup().file == taken[3]


@slow
def test_damage_shows_at_the_desk_and_what_can_be_read_is_saved(played, blank, tmp_path):
    standings = played.run("event", "standings", "con", "--json")
    with played.serving() as server:
        visitor = signed_in(server)
        before = backups(played)
        zero_a_page(played.database_file, "tournaments_result")

        assert "damaged" in played.refusal("housekeep")

        assert backups(played) == before
        assert visitor.get(f"{server.url}/healthz").status_code == 503
        for page in (
            "desk/",
            "desk/events/con/",
            "desk/events/con/players/",
            "desk/events/con/log/",
            "server/",
        ):
            assert "Save what can still be read" in visitor.get(f"{server.url}/{page}").text
        token = {"csrfmiddlewaretoken": visitor.cookies["csrftoken"]}
        saved = visitor.post(f"{server.url}/server/salvage/", token)
    (tmp_path / "saved").write_bytes(saved.content)

    blank.run("restore", tmp_path / "saved")
    assert blank.run("event", "standings", "con", "--json") == standings
    blank.run("event", "export", "con", tmp_path / "event.json")
    blank.run("event", "restore", tmp_path / "event.json", "--slug", "proven")

    played.run("restore", before[0])
    assert count_matches(played) == BACKED_UP
    assert not list(played.folder.glob("*.txt"))


@slow
def test_the_server_page_mends_a_damaged_database(played):
    with played.serving() as server:
        visitor = signed_in(server)
        zero_a_page(played.database_file, "tournaments_match", which=0)
        played.refusal("housekeep")
        warning = visitor.get(f"{server.url}/desk/").text
        assert "/server/#mend" in warning
        assert "Ctrl+C" not in warning

        assert "None was lost" in order(visitor, server, "/server/mend/")
        assert visitor.get(f"{server.url}/healthz").text == "ok\n"


@slow
def test_a_ruined_database_with_no_backup_can_be_set_aside_from_the_window(installation):
    installation.database_file.write_bytes(b"dice" * 4096)

    with keyboard("1\n") as keys, installation.serving(stdin=keys) as server:
        assert "Restore a backup" in new_visitor().get(server.url + server.setup_path).text

    assert [file.stat().st_size for file in installation.folder.glob("damaged-*")] == [4 * 4096]


@slow
def test_whoever_starts_a_damaged_database_can_carry_on_from_what_reads(played):
    zero_a_page(played.database_file, "tournaments_match", which=0)

    with keyboard("1\n") as keys, played.serving(stdin=keys) as server:
        assert new_visitor().get(f"{server.url}/healthz").text == "ok\n"

    assert "None was lost" in server.log.read_text("utf-8")  # The backup had those rows.
    assert count_matches(played) == PLAYED
    assert len(list(played.folder.glob("damaged-*"))) == 1


@slow
@pytest.mark.parametrize("table", ["tournaments_match", "tournaments_seat"])
def test_a_salvaged_copy_says_what_it_lacks_and_holds_together(played, table, tmp_path):
    zero_a_page(played.database_file, table)

    assert "tournaments_match (" in played.run("salvage", tmp_path / "saved")

    played.run("restore", tmp_path / "saved")
    assert BACKED_UP <= count_matches(played) < PLAYED
    played.run("event", "export", "con", tmp_path / "event.json")
    played.run("event", "restore", tmp_path / "event.json", "--slug", "proven")


@pytest.mark.skipif(sys.platform != "linux", reason="Needs Linux.")
@slow
def test_a_full_disk_is_named_to_phones_and_the_desk_until_there_is_room(played, tmp_path):
    resource = resource_limits()
    link = json.loads(played.run("event", "links", "con", "--json"))[0]
    with played.serving() as server:
        desk = signed_in(server)
        children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children")
        workers = [int(pid) for pid in children.read_text("utf-8").split()]

        def report(room):
            for worker in workers:
                resource.prlimit(worker, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
            return new_visitor().post(
                f"{server.url}/events/con/card/{link['token']}/report/",
                {"opponent": "#30", "mark1": "W", "mark2": "W", "key": "a" * 20},
                headers={"Accept": "application/json"},
            )

        refused = report(8_000)
        assert refused.status_code == 503
        assert "disk is full" in refused.json()["detail"]
        assert "disk is full" in desk.get(f"{server.url}/desk/events/con/").text

        assert report(resource.RLIM_INFINITY).ok
        assert "disk is full" not in desk.get(f"{server.url}/desk/events/con/").text

        assert "disk is full" in played.refusal("housekeep", preexec_fn=room_for(8_000))
        assert "last automatic backup failed" in desk.get(f"{server.url}/desk/").text
        assert desk.get(f"{server.url}/healthz").text == "backup-failed\n"
        played.run("housekeep")
        assert desk.get(f"{server.url}/healthz").text == "ok\n"

    export = ("event", "export", "con", tmp_path / "event.json")
    assert "disk is full" in played.refusal(*export, preexec_fn=room_for(8_000))
    played.run("restore", backups(played)[0])


def test_a_secret_key_of_junk_is_explained(installation):
    (installation.folder / "secret-key").write_bytes(b"\xff\xfe\x00\x80junk")

    assert "secret-key is damaged. Delete it" in installation.refusal(
        "serve", "--port", free_port()
    )
