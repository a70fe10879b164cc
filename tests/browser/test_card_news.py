"""Cards against the real server, whose gateway pushes to them, with commands as the desk."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.brawlboard.installations import Installation
from tests.browser.test_free_for_all import press, send
from tests.sweeps import slow

AT_ONCE_MS = 4000  # Sooner than a card would poll.


@pytest.fixture(scope="module")
def laptop_in_the_hall(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hall")
    installation, roster = Installation(folder / "data"), folder / "players.csv"
    roster.write_text("name,fighter\n" + "".join(f"Player {n},Avis\n" for n in range(1, 61)))
    for slug, format in (("brawl", "free-for-all"), ("cup", "swiss")):
        installation.run("event", "create", slug, "--format", format)
        installation.run("event", "import-players", slug, roster)
    with installation.serving() as server:
        yield installation, server


@pytest.fixture
def open_card(laptop_in_the_hall, browser):
    installation, server = laptop_in_the_hall
    contexts = []

    def open_card(slug, badge, **options):
        token = json.loads(installation.run("event", "links", slug, "--json"))[badge - 1]["token"]
        contexts.append(browser.new_context(viewport={"width": 320, "height": 568}, **options))
        page = contexts[-1].new_page()
        page.add_init_script("navigator.vibrate = () => (window.buzzed = true)")
        page.goto(f"{server.url}/events/{slug}/card/{token}/")
        return page

    yield open_card
    for context in contexts:
        context.close()


@slow
def test_a_table_and_an_announcement_from_a_command_show_at_once(laptop_in_the_hall, open_card):
    installation, _server = laptop_in_the_hall
    card = open_card("cup", 1)

    installation.run("event", "pair", "cup")

    expect(card).to_have_title(re.compile(r"^Table \d+ against Player \d+, first to 3"))
    length = card.get_by_text("first to 3").filter(visible=True).first
    expect(length).to_be_in_viewport(timeout=AT_ONCE_MS)
    assert card.evaluate("window.buzzed")
    installation.run("event", "announce", "cup", "<b>Pie</b> at six")
    shown = card.get_by_text("<b>Pie</b> at six").filter(visible=True)
    expect(shown).to_have_count(1, timeout=AT_ONCE_MS)
    assert card.title().startswith("<b>Pie</b> at six")


@slow
def test_a_long_roster_is_kept_for_offline_and_a_report_reaches_the_opponent(open_card):
    one, other, bystander = (open_card("brawl", badge) for badge in (1, 59, 2))
    expect(one.locator("#opponent option")).to_have_count(60)
    assert "Player 59" not in one.request.get(one.url).text()
    one.route("**/opponents.json", lambda route: route.abort())
    one.reload()
    one.get_by_label("Find an opponent").fill("59")
    send(one, "WW")

    expect(other.get_by_text("Player 1 says you lost")).to_be_visible(timeout=AT_ONCE_MS)
    assert other.title().startswith("Player 1 has reported")
    press(other, "Confirm")
    expect(one.locator("[data-rank]")).to_contain_text("Rank, of 2", timeout=AT_ONCE_MS)
    assert not bystander.evaluate("window.buzzed")


@slow
def test_without_javascript_the_opponent_is_typed(open_card):
    card = open_card("brawl", 10, java_script_enabled=False)
    card.get_by_label("Their name or badge number").fill("42")
    send(card, "WW")
    expect(card.locator("[data-receipt]")).to_contain_text("Player 42")
