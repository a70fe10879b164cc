import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path, PureWindowsPath

import pytest

from brawlboard.core.errors import Refused
from brawlboard.storage.backups import folder
from brawlboard.storage.backups.folder import Backup, Occasion, outdated
from brawlboard.storage.backups.transfer import LEFT_OUT
from brawlboard.storage.integrity import reading, uri_of
from tests.sweeps import slow
from tests.unix import room_for

PASSWORD = "a long tavern song\n"
NEWER = "INSERT INTO django_migrations VALUES (NULL, 'brawlboard', '9999_later', '2100-01-01')"


def query(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def organizers(file):
    return [name for (name,) in query(file, "SELECT username FROM auth_user ORDER BY id")]


def contents(file):
    names = {name for (name,) in query(file, "SELECT name FROM sqlite_master WHERE type='table'")}
    tables = names - {*LEFT_OUT, "sqlite_sequence", "django_migrations"}
    return {table: rows_of(file, table) for table in tables}


def rows_of(file, table):
    """In a form that ignores the order of rows, of columns, and of keys in JSON."""

    def read(value):
        is_json = isinstance(value, str) and value.startswith(("{", "["))
        return json.loads(value) if is_json else value

    columns = [name for (name,) in query(file, f"SELECT name FROM pragma_table_info('{table}')")]
    rows = query(file, f"SELECT * FROM {table}")
    named = (dict(zip(columns, map(read, row), strict=True)) for row in rows)
    return sorted(json.dumps(row, sort_keys=True, default=repr) for row in named)


def play_a_match(installation, folder):
    (folder / "players.csv").write_text("name,fighter\nZoë,Avis\n李雷,Hammer\n", "utf-8")
    (folder / "results.csv").write_text("player,opponent,result\nZoë,李雷,WLW\n", "utf-8")
    installation.run("event", "create", "con", "--format", "free-for-all")
    installation.run("event", "import-players", "con", folder / "players.csv")
    installation.run("event", "import-results", "con", folder / "results.csv")


@slow
def test_a_backup_brings_results_and_private_links_to_a_new_computer(installation, blank, tmp_path):
    play_a_match(installation, tmp_path)
    installation.run("backup", tmp_path / "saved")

    blank.run("restore", tmp_path / "saved")

    for report, proof in {"standings": ".667", "links": "/card/"}.items():
        restored = blank.run("event", report, "con", "--json")
        assert restored == installation.run("event", report, "con", "--json")
        assert proof in restored
    with closing(sqlite3.connect(blank.database_file)) as database:
        noted = database.execute("SELECT name FROM brawlboard_servervalue").fetchall()
    assert ("restored-at",) in noted  # Which makes the desk warn of what the backup lacks.


def test_restore_goes_back_to_the_backup_and_keeps_what_it_replaced(installation, tmp_path):
    installation.run("organizer", "add", "Zoë", typed=PASSWORD)
    installation.run("backup", tmp_path / "saved")
    installation.run("organizer", "add", "later", typed=PASSWORD)

    installation.run("restore", tmp_path / "saved")

    assert organizers(installation.database_file) == ["Zoë"]
    [replaced] = installation.folder.glob("backups/before-restore-*")
    assert organizers(replaced) == ["Zoë", "later"]


def test_restore_rescues_a_damaged_database(installation, migrated_folder):
    installation.database_file.write_bytes(b"spilled ale" * 1000)
    assert "damaged" in installation.refusal("housekeep")

    installation.run("restore", migrated_folder / "brawlboard.sqlite3")

    assert contents(installation.database_file) == contents(migrated_folder / "brawlboard.sqlite3")
    [kept] = installation.folder.glob("damaged-*")
    assert kept.read_bytes().startswith(b"spilled ale")


@pytest.mark.parametrize("length", [0, 50, 100_000], ids=["empty", "header", "cut short"])
def test_a_broken_backup_is_refused(installation, tmp_path, length):
    before = installation.database_file.read_bytes()
    (tmp_path / "broken").write_bytes(before[:length])

    assert "not a Brawlboard backup" in installation.refusal("restore", tmp_path / "broken")
    assert installation.database_file.read_bytes() == before


def test_a_backup_never_overwrites_the_live_database(installation):
    assert "live database" in installation.refusal("backup", installation.database_file)


def test_a_backup_holds_no_sessions(installation, tmp_path):
    session = "INSERT INTO django_session VALUES ('stolen-key', '', '2100-01-01')"
    query(installation.database_file, session)

    installation.run("backup", tmp_path / "saved")

    assert b"stolen-key" not in (tmp_path / "saved").read_bytes()


def test_data_from_a_newer_release_is_refused_and_left_alone(installation, blank):
    query(installation.database_file, NEWER)
    before = installation.database_file.read_bytes()

    assert "newer release" in installation.refusal("housekeep")
    assert "newer release" in blank.refusal("restore", installation.database_file)
    assert installation.database_file.read_bytes() == before


def test_processes_that_start_together_back_up_and_migrate_once(installation, tmp_path):
    query(installation.database_file, "DROP TABLE django_session")
    query(installation.database_file, "DELETE FROM django_migrations WHERE app = 'sessions'")
    applied = "SELECT count(*) FROM django_migrations WHERE app = 'sessions'"

    processes = [installation.start("backup", tmp_path / name) for name in "ab"]
    processes.append(installation.start("migrate"))

    assert [process.communicate()[1] for process in processes] == ["", "", ""]
    [before] = installation.folder.glob("backups/before-upgrade-*")
    assert query(before, applied) == [(0,)]
    assert query(installation.database_file, applied) == [(1,)]


def test_migrating_by_hand_takes_a_backup_too(installation):
    installation.run("migrate", "sessions", "zero")

    [before] = installation.folder.glob("backups/before-upgrade-*")
    assert query(before, "SELECT * FROM django_session") == []


def test_a_backup_without_room_leaves_the_last_one_whole(installation, tmp_path):
    (tmp_path / "stick").mkdir()
    saved = tmp_path / "stick" / "saved"
    saved.write_text("last night")

    assert "disk is full" in installation.refusal("backup", saved, preexec_fn=room_for(60_000))
    assert list(saved.parent.iterdir()) == [saved]
    assert saved.read_text() == "last night"


@slow
def test_a_first_start_without_room_can_be_tried_again(blank):
    assert "disk is full" in blank.refusal("housekeep", preexec_fn=room_for(60_000))

    blank.run("housekeep")

    assert query(blank.database_file, "PRAGMA integrity_check") == [("ok",)]


def test_moving_to_postgresql_and_back_changes_nothing(installation, on_postgresql, tmp_path):
    installation.run("organizer", "add", "Zoë", typed=PASSWORD)
    play_a_match(installation, tmp_path)
    installation.run("backup", tmp_path / "there")
    on_postgresql.run("organizer", "add", "replaced", typed=PASSWORD)

    on_postgresql.run("restore", tmp_path / "there")
    on_postgresql.run("backup", tmp_path / "back")

    assert contents(tmp_path / "back") == contents(tmp_path / "there")
    on_postgresql.run("organizer", "add", "next", typed=PASSWORD)  # Sequences moved on too.
    [replaced] = on_postgresql.folder.glob("backups/before-restore-*")
    installation.run("restore", replaced)
    assert organizers(installation.database_file) == ["replaced"]


def test_rotation_thins_out_old_automatic_backups_only():
    now = datetime(2030, 1, 30, 23, 55, tzinfo=UTC)
    month = [now - timedelta(minutes=5 * n) for n in range(12 * 24 * 30)]
    backups = [Backup(Path(), Occasion.AUTOMATIC, moment, 1) for moment in month]
    upgrade = Backup(Path(), Occasion.BEFORE_UPGRADE, month[-1], 1)

    kept = {*backups, upgrade} - set(outdated([*backups, upgrade]))

    assert {now - backup.taken_at for backup in kept - {upgrade}} == {
        *(timedelta(minutes=5 * n) for n in range(6)),
        *(timedelta(hours=n) for n in range(12)),
        *(timedelta(days=n) for n in range(14)),
    }
    assert upgrade in kept


def test_automatic_backups_leave_the_last_room_for_results(
    transactional_db, settings, tmp_path, monkeypatch
):
    settings.BACKUP_DIR = tmp_path
    first = folder.keep_automatic_backup()
    monkeypatch.setattr(folder, "free_bytes", lambda: folder.ROOM_FOR_RESULTS)

    with pytest.raises(Refused, match="nearly full"):
        folder.keep_automatic_backup()
    assert list(tmp_path.iterdir()) == [first]


@slow
def test_a_backup_holds_a_series_and_its_passes(installation, blank, tmp_path):
    play_a_match(installation, tmp_path)
    installation.run("series", "create", "club")
    installation.run("series", "add", "club", "con")
    installation.run("backup", tmp_path / "saved")

    blank.run("restore", tmp_path / "saved")

    restored = blank.run("series", "links", "club", "--json")
    assert restored == installation.run("series", "links", "club", "--json")
    assert len(json.loads(restored)) == 2


def test_a_backup_on_a_windows_network_drive_can_be_read(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "clé #1%")) as database:
        database.execute("CREATE TABLE kept (one)")

    with reading(file) as database:
        assert database.execute("SELECT * FROM kept").fetchall() == []
    assert uri_of(PureWindowsPath(r"\\club\shared\a b")) == "file:////club/shared/a%20b"
