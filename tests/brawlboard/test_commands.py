import io

import pytest
from django.core.management import call_command

from brawlboard.management.commands import serve
from tests.brawlboard.installations import free_port
from tests.sweeps import slow


@slow
def test_a_refusal_is_in_utf_8_whatever_the_locale(installation):
    installation.variables["PYTHONIOENCODING"] = "ascii"

    assert "“Çağrı”" in installation.refusal("organizer", "reset-password", "Çağrı")


def test_a_missing_file_is_named(blank, tmp_path):
    assert "nowhere: No such file" in blank.refusal("restore", tmp_path / "nowhere")


def test_an_unreachable_database_is_explained(blank):
    blank.variables["DATABASE_URL"] = f"postgres://ada:hush@127.0.0.1:{free_port()}/brawlboard"

    message = blank.refusal("housekeep")

    assert "cannot be reached" in message
    assert "hush" not in message


@pytest.mark.parametrize(
    ("name", "value"),
    [("DATABASE_URL", "mysql://db/x"), ("BRAWLBOARD_URL", "brawl"), ("BRAWLBOARD_DEBUG", "maybe")],
)
def test_a_malformed_variable_is_named(blank, name, value):
    blank.variables[name] = value

    assert f"{name} must" in blank.refusal("housekeep")


def test_the_referee_needs_no_data_folder(blank, tmp_path):
    (tmp_path / "none.jsonl").touch()

    blank.run("referee", "positions", tmp_path / "none.jsonl")

    assert not blank.folder.exists()


def test_quick_commands_import_nothing_heavy(installation):
    installation.variables["PYTHONPROFILEIMPORTTIME"] = "1"

    command = installation.start("event", "create", "con", "--format", "swiss")
    _, report = command.communicate()

    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in report.splitlines()}
    assert command.returncode == 0
    assert "django" in imported
    assert imported.isdisjoint({"numba", "numpy", "openpyxl", "PIL", "psycopg", "pydantic"})


def test_lan_prints_the_address_its_code_and_a_warning(transactional_db, settings, monkeypatch):
    settings.LAN_URL = ""  # So that it, and the variables below, are put back afterwards.
    monkeypatch.setenv("BRAWLBOARD_LAN_URL", "")
    monkeypatch.setenv("BRAWLBOARD_SECRET_KEY", "")
    started = {}
    monkeypatch.setattr(serve, "listening_address", lambda host, port: host)
    monkeypatch.setattr(serve, "lan_address", lambda: "192.168.1.20")
    monkeypatch.setattr(serve, "start_automatic_backups", lambda: started.update(backups=True))
    monkeypatch.setattr(serve, "run_server", started.update)
    output = io.StringIO()

    call_command("serve", "--lan", stdout=output)

    assert started == {"address": "0.0.0.0", "port": 8000, "workers": 1, "backups": True}
    assert settings.LAN_URL == "http://192.168.1.20:8000"
    for expected in ("http://192.168.1.20:8000/", "█", "not encrypted", "127.0.0.1:8000/setup/"):
        assert expected in output.getvalue()
