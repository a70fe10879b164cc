"""`serve --open`, which is what a double-click runs."""

import os
import socket
import time

import pytest

from brawlboard import accounts
from tests.brawlboard.installations import free_port, is_listening, new_visitor, wait_until
from tests.brawlboard.test_serve import ACCOUNT, submit
from tests.sweeps import slow

NEW_PASSWORD = {"password1": "another long song", "password2": "another long song"}

posix_only = pytest.mark.skipif(os.name != "posix", reason="Needs a POSIX terminal or shell.")


@pytest.fixture
def opened(installation, tmp_path):
    """Gives the installation a browser, and waits for the nth address that it is sent to."""
    browser, pages = tmp_path / "browser", tmp_path / "pages"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{pages}"\n')
    browser.chmod(0o700)
    pages.touch()
    installation.variables["BROWSER"] = str(browser)

    def page(number):
        wait_until(lambda: pages.read_text().count("\n") >= number)
        return pages.read_text().split()[number - 1]

    return page


@slow
@posix_only
def test_each_click_opens_the_right_page_of_one_server(installation, opened):
    with installation.serving("--open") as server:
        assert opened(1) == server.url + server.setup_path
        assert "running already" in installation.run("serve", "--open")
        assert opened(2) == opened(1)

        assert submit(new_visitor(), opened(1), ACCOUNT).status_code == 302
        installation.run("serve", "--open")
        assert opened(3) == f"{server.url}/desk/"


@slow
@posix_only
def test_two_clicks_at_once_start_one_server_clear_of_another_program(installation, opened):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        clicks = [installation.start("serve", "--open", "--port", taken) for _ in range(2)]
        try:
            assert opened(1) == opened(2)
            assert f":{taken}/" not in opened(1)
            assert new_visitor().get(opened(1)).status_code == 200
            wait_until(lambda: {click.poll() for click in clicks} == {0, None})
        finally:
            for click in clicks:
                click.terminate()
        assert f"Another program has port {taken}" in "".join(c.communicate()[0] for c in clicks)


@slow
@posix_only
def test_a_server_that_was_killed_is_not_taken_for_a_running_one(installation, opened):
    with installation.serving() as killed:
        killed.process.kill()
        wait_until(lambda: not is_listening(killed.port))

    with installation.serving("--open", port=free_port()) as server:
        assert opened(1).startswith(server.url)


@slow
@posix_only
def test_the_window_offers_a_way_past_a_forgotten_password(installation, opened):
    installation.run("organizer", "add", "ada", typed="a long tavern song\n")
    keyboard, terminal = os.openpty()
    visitor = new_visitor()
    with installation.serving("--open", stdin=terminal) as server:
        opened(1)
        assert "Forgotten your password?" in server.log.read_text()
        os.write(keyboard, b"P\n")

        assert submit(visitor, opened(2), NEW_PASSWORD | {"account": 1}).status_code == 302
        assert visitor.get(f"{server.url}/server/", allow_redirects=False).status_code == 200
    assert server.process.returncode == 0
    os.close(keyboard)
    os.close(terminal)


def test_a_password_link_works_once_and_not_for_long(db, client, monkeypatch):
    assert accounts.issue_password_token() is None
    ada = accounts.add_organizer(username="ada", password="a long tavern song")
    replaced, link = (f"/setup/{accounts.issue_password_token()}/password/" for _ in range(2))
    form = NEW_PASSWORD | {"account": ada.pk}

    assert client.post(replaced, form).status_code == 404
    assert client.post(link, form | {"password2": "something else"}).status_code == 200
    with monkeypatch.context() as later:
        later.setattr(time, "time", lambda now=time.time: now() + 16 * 60)
        assert client.post(link, form).status_code == 404
    assert client.post(link, form).status_code == 302
    assert client.post(link, form).status_code == 404
    ada.refresh_from_db()
    assert ada.check_password("another long song")
