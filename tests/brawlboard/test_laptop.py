"""What the Server page does to the laptop: phones, a second folder, restoring and stopping."""

import errno
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
import requests
from django.core.management import call_command
from django.utils import timezone

from brawlboard.management.commands import serve
from brawlboard.management.obeying import has_better_address
from brawlboard.server import logs, network, running
from brawlboard.server.awake import Keeper, Wakefulness
from brawlboard.server.orders import Order, waiting_order
from brawlboard.server.visitors import VisitorWatch
from brawlboard.storage import disk
from brawlboard.storage.backups import folder
from brawlboard.storage.laptop import LaptopChoices, choices, choose
from brawlboard.storage.trouble import Trouble, troubles
from tests.brawlboard.installations import free_port, is_listening, new_visitor, wait_until
from tests.brawlboard.test_launcher import posix_only
from tests.brawlboard.test_serve import ACCOUNT, submit
from tests.sweeps import slow
from tournaments.models import Event

WIFI, VPN, PHONE = "192.168.8.20", "10.8.0.2", "192.168.8.77"
SIGN_IN = {"username": "ada", "password": ACCOUNT["password1"]}


@pytest.fixture
def adapters(monkeypatch):
    """A laptop on a wifi, with a VPN that has taken the way out."""
    names = {"127.0.0.1": "lo", VPN: "TAP-Windows Adapter V9", WIFI: "Intel(R) Wi-Fi 6"}

    def listed():
        return [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])
            for address, name in names.items()
        ]

    monkeypatch.setattr(network.ifaddr, "get_adapters", listed)
    monkeypatch.setattr(network, "_routed_address", lambda: VPN)
    return names


@pytest.fixture
def run(settings, tmp_path, adapters):
    """As if `serve` were in charge, and had let phones in."""
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path / "data", tmp_path / "data" / "backups"
    with running.taking_charge():
        running.note_run(run := running.Run("first", "0.0.0.0", 8000, WIFI, usual_port=8000))
        yield run


def test_phones_are_given_the_wifis_address_and_not_the_vpns(adapters):
    assert network.lan_address() == WIFI
    del adapters[WIFI]
    assert network.lan_address() == VPN


def test_the_address_follows_the_laptop_to_another_network(run, adapters):
    assert not has_better_address(run)
    del adapters[WIFI]
    assert not has_better_address(run)  # The wifi may come back, and the VPN is no use.
    adapters["192.168.1.5"] = "en0"
    assert has_better_address(run)
    adapters[WIFI] = "en1"
    assert not has_better_address(run)
    choose(address="192.168.1.5")
    assert has_better_address(run)


@pytest.mark.parametrize("door", ["phones", "second-folder", "restore", "mend", "stop"])
@pytest.mark.parametrize("away", [{"REMOTE_ADDR": PHONE}, {"HTTP_X_FORWARDED_FOR": PHONE}])
def test_the_owner_must_be_at_the_laptop(run, admin_client, door, away):
    page = admin_client.post(f"/server/{door}/", {"address": VPN}, follow=True, **away).text

    assert "only in a browser on the laptop" in page
    assert "Stop now" not in page
    assert (waiting_order(), choices()) == (None, LaptopChoices())


def test_an_address_is_chosen_from_the_laptops_own_and_a_second_click_is_harmless(
    run, admin_client
):
    assert (
        "no longer has"
        in admin_client.post("/server/phones/", {"address": PHONE}, follow=True).text
    )
    assert waiting_order() is None

    for _click in range(2):
        assert "Starting again" in admin_client.post("/server/phones/", {"address": VPN}).text
    assert "Try once it is back" in admin_client.post("/server/stop/", follow=True).text
    assert (waiting_order(), choices()) == (Order.RESTART, LaptopChoices(phones=True, address=VPN))


def test_only_another_device_counts_as_a_phone_getting_through(run, admin_client):
    watch = VisitorWatch()
    for own in ("127.0.0.1", WIFI):
        watch.see(own)
    assert "No phone has got through" in admin_client.get("/server/").text

    watch.see(PHONE)
    assert "another device has got through" in admin_client.get("/server/phone-check/").text


def test_a_stick_gets_each_backup_and_may_be_unplugged(
    run, transactional_db, admin_client, tmp_path, monkeypatch
):
    monkeypatch.setattr(folder, "KEPT_PER_PERIOD", {"%Y": 1})
    stick, copies = tmp_path / "clé USB", tmp_path / "clé USB" / "Brawlboard backups"
    for wrong in (stick, "", "stick", "a\0b", tmp_path / "data"):
        admin_client.post("/server/second-folder/", {"folder": wrong})
        assert not choices().second_folder
    stick.mkdir()
    admin_client.post("/server/second-folder/", {"folder": f'"{stick}"'})
    [first] = copies.iterdir()

    stick.rename(tmp_path / "pocket")
    stick.mkdir()  # Linux leaves the place where it was mounted.
    call_command("housekeep")
    assert list(troubles()) == [Trouble.COPY_FAILED]
    assert "Plug the stick back in" in admin_client.get("/desk/").text
    assert not list(stick.iterdir())

    (tmp_path / "pocket" / copies.name).rename(copies)
    call_command("housekeep")
    assert not troubles()
    assert [file.name for file in copies.iterdir()] == [folder.kept_backups()[0].file.name]
    assert not first.exists()


def test_what_is_no_backup_is_refused_without_stopping(run, admin_client, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Bring dice.")
    with notes.open("rb") as file:
        assert "notes.txt is damaged" in admin_client.post("/server/restore/", {"file": file}).text
    assert "no longer there" in admin_client.post("/server/restore/", {"backup": notes}).text
    assert "Choose one backup" in admin_client.post("/server/restore/").text
    assert waiting_order() is None


def test_how_a_restore_went_is_told_once_and_only_to_the_page_that_waited(run, db, client):
    running.note_run(replace(run, id="second", follows="first", news="It is restored."))
    assert "It is restored." not in client.get("/server/ready/?after=guess", follow=True).text

    client.get("/server/ready/?after=first")
    page = client.get("/server/ready/?after=first", follow=True).text

    assert page.count("It is restored.") == 1


def test_the_laptop_is_kept_awake_while_an_event_runs(db, monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
    keeper, now = Keeper(), timezone.now()

    def state_with(**changes):
        Event.objects.update(**changes)
        keeper.look()
        return keeper.state

    call_command("event", "create", "con", "--format", "swiss")
    assert state_with(is_demo=True) == Wakefulness.NOT_NEEDED
    assert state_with(is_demo=False) == Wakefulness.KEPT
    Event.objects.get().log.update(created_at=now - timedelta(days=1))
    assert state_with(is_demo=False) == Wakefulness.NOT_NEEDED
    assert state_with(starts_at=now, ends_at=now + timedelta(days=1)) == Wakefulness.KEPT
    assert state_with(finished_at=now) == Wakefulness.NOT_NEEDED


def test_a_log_that_cannot_be_written_keeps_only_so_much(monkeypatch):
    monkeypatch.setattr(logs, "WAITING_LINES", 10)
    resumed, written = threading.Event(), []
    outlet = logs.Outlet(lambda line: resumed.wait() and written.append(line))

    for number in range(100):
        outlet.say(str(number))
    resumed.set()

    wait_until(lambda: "lines came too fast" in "".join(written))
    assert len(written) <= 11


@pytest.mark.parametrize("icon", ["favicon.ico", "apple-touch-icon.png"])
def test_the_icons_that_browsers_ask_for_are_there(client, icon):
    response = client.get(f"/{icon}")
    assert b"".join(response.streaming_content)
    assert response["Content-Type"].startswith("image/")


@pytest.mark.parametrize("platform", ["darwin", "win32"])
@pytest.mark.parametrize(("theirs", "ours"), [("0.0.0.0", "127.0.0.1"), (WIFI, "0.0.0.0")])
def test_a_busy_port_is_seen_where_only_the_very_same_address_clashes(
    adapters, monkeypatch, platform, theirs, ours
):
    def bind(host, port):
        if (host, port) == (theirs, 8000):
            raise OSError(errno.EADDRINUSE, "In use")
        return host

    monkeypatch.setattr(network, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(network, "_try_binding", bind)

    assert network.free_port_from(8000, ours) == 8001


def test_windows_says_that_it_runs_one_worker(run, monkeypatch, capsys):
    asked = {}
    monkeypatch.setattr(serve, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(serve.Command, "serve", lambda self, options, **_: asked.update(options))

    call_command("serve", "--workers", 4)

    assert asked["workers"] == 1
    assert "only one worker" in capsys.readouterr().out


@posix_only
def test_macos_is_asked_to_empty_the_drives_cache(monkeypatch, tmp_path):
    asked = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda handle, what: asked.append(what))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))

    with disk.replacing(tmp_path / "backup") as draft:
        draft.write_text("dice")

    assert asked == [51, 51]  # The file, and its folder.


def order(visitor, server, path, fields=(), **options):
    """Does as the waiting page does, and gives the page that it leads to."""
    visitor.get(f"{server.url}/accounts/login/")
    fields = dict(fields, csrfmiddlewaretoken=visitor.cookies["csrftoken"])
    waiting = visitor.post(server.url + path, fields, **options).text
    ready, answers = re.search(r'hx-get="(/server/ready/[^"]+)', waiting)[1], []

    def is_back():
        try:
            answers.append(visitor.get(server.url + ready))
        except requests.ConnectionError:
            return False
        return answers[-1].status_code == 200

    wait_until(is_back)
    return answers[-1].text


def is_open_to_phones(port):
    """127.0.0.2 is as far from 127.0.0.1 as the laptop's wifi is."""
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.2", port)) == 0


@slow
@pytest.mark.skipif(sys.platform == "darwin", reason="It has only one loopback address.")
def test_phones_are_let_in_for_good_and_the_page_stops_the_server(installation):
    visitor = new_visitor()
    with installation.serving() as server:
        submit(visitor, server.url + server.setup_path, ACCOUNT)
        assert not is_open_to_phones(server.port)
        assert "Shut phones out" in order(visitor, server, "/server/phones/")
        assert is_open_to_phones(server.port)

        visitor.post(
            f"{server.url}/server/stop/", {"csrfmiddlewaretoken": visitor.cookies["csrftoken"]}
        )
        assert server.process.wait(60) == 0

    with installation.serving() as server:
        assert is_open_to_phones(server.port)
        assert "Let phones join" in order(visitor, server, "/server/phones/", {"shut": "yes"})
        assert not is_open_to_phones(server.port)


@slow
def test_an_empty_install_restores_a_file_and_the_page_takes_a_restore_back(
    installation, blank, tmp_path
):
    installation.run("organizer", "add", "ada", typed=SIGN_IN["password"])
    installation.run("backup", backup := tmp_path / "friday.sqlite3")
    visitor, upload = new_visitor(), {"file": backup.read_bytes()}

    with blank.serving() as server:
        assert "Restore a backup" in visitor.get(server.url + server.setup_path).text
        page = order(visitor, server, f"{server.setup_path}restore/", files=upload)
        assert "The backup is restored" in page
        assert visitor.get(f"{server.url}{server.setup_path}restore/").status_code == 404

        blank.run("event", "create", "con", "--format", "swiss")
        submit(visitor, f"{server.url}/accounts/login/", SIGN_IN)
        order(visitor, server, "/server/restore/", files=upload)
        assert visitor.get(f"{server.url}/events/con/").status_code == 404

        submit(visitor, f"{server.url}/accounts/login/", SIGN_IN)
        listed = visitor.get(f"{server.url}/server/restore/").text
        before = re.search(r'value="([^"]*before-restore[^"]*)', listed)[1]
        order(visitor, server, "/server/restore/", {"backup": before})
        assert visitor.get(f"{server.url}/events/con/").status_code == 200


@slow
def test_a_paused_console_holds_nobody_up_and_the_file_misses_nothing(installation):
    visitor, port = new_visitor(), free_port()
    with installation.start("serve", "--port", port) as process:  # Nobody reads its pipes.
        try:
            wait_until(lambda: is_listening(port))
            for number in range(100):
                url = f"http://127.0.0.1:{port}/card/{'s' * 22}/{number}/{'x' * 2000}"
                assert visitor.get(url, timeout=30).status_code == 404
            log = installation.folder / "brawlboard.log"
            wait_until(lambda: log.exists() and "/card/[hidden]/99/" in log.read_text("utf-8"))
        finally:
            process.terminate()
        process.wait(30)


@slow
@posix_only
@pytest.mark.parametrize("under_nohup", [False, True])
def test_closing_the_terminal_stops_the_server(installation, under_nohup):
    hearing = signal.SIG_IGN if under_nohup else signal.SIG_DFL
    with installation.serving(preexec_fn=lambda: signal.signal(signal.SIGHUP, hearing)) as server:
        os.kill(server.process.pid, signal.SIGHUP)

        if under_nohup:
            with pytest.raises(subprocess.TimeoutExpired):
                server.process.wait(3)
        else:
            assert server.process.wait(30) == 0
        assert is_listening(server.port) == under_nohup


def test_a_server_that_started_on_a_full_disk_has_its_controls(run, admin_client, monkeypatch):
    def fail(*_given):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(running, "write_record", fail)
    running.note_run(replace(run, id="second"))

    assert 'action="/server/stop/"' in admin_client.get("/server/").text
    admin_client.post("/server/stop/")
    assert waiting_order() == Order.STOP
