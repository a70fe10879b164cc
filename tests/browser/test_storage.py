"""What the desk sees when storage is in trouble."""

import pytest
from django.db import connection
from playwright.sync_api import expect

from brawlboard.storage import trouble
from brawlboard.storage.trouble import Trouble, note_trouble
from tests import lived_in
from tests.factories import OrganizerFactory

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="These are about its file.")


@pytest.fixture
def desk(laptop, sign_in, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    owner = OrganizerFactory(is_superuser=True)
    lived_in.paired("swiss", owner=owner)
    sign_in(laptop, owner)
    laptop.clock.install()
    laptop.goto("/desk/events/cup/players/")
    return laptop


def test_an_open_desk_page_follows_the_disk(desk, monkeypatch, client):
    warning = desk.get_by_role("region", name="Storage")
    expect(warning).to_be_hidden()

    for free, words, status in [(90_000_000, "nearly full", 200), (0, "The disk is full", 503)]:
        monkeypatch.setattr(trouble, "free_bytes_at", lambda folder, free=free: free)
        wait_for_news(desk)
        expect(warning).to_contain_text(words)
        assert client.get("/healthz").status_code == status

    monkeypatch.undo()
    wait_for_news(desk)
    expect(warning).to_be_hidden()


def wait_for_news(page):
    page.clock.run_for(100)  # htmx takes a moment to start a new element's timer.
    page.clock.fast_forward(21_000)


def test_damage_leads_to_saving_what_can_be_read(desk, assert_accessible):
    note_trouble(Trouble.DAMAGED)
    desk.reload()

    desk.get_by_role("link", name="Save what can still be read").click()
    assert_accessible(desk)
    expect(desk.get_by_text("The first is taken within a minute")).to_be_hidden()
    with desk.expect_download() as download:
        desk.get_by_role("button", name="Save what can still be read").click()

    assert download.value.path().read_bytes().startswith(b"SQLite format 3")
