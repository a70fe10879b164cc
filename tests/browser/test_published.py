"""A published site, with no server behind it, and the desk's page that makes one."""

import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests import lived_in
from tests.factories import MembershipFactory
from tests.sweeps import slow
from tournaments.display.publishing.crawling import files_of
from tournaments.display.publishing.saving import save_in
from tournaments.display.publishing.site import Site
from tournaments.events.services import finish_event
from tournaments.series.services.events import add_event
from tournaments.series.services.setup import create_series
from tournaments.shared.queries.series import find_series

pytestmark = slow


@pytest.fixture
def host(tmp_path):
    """Any web host, which serves `tmp_path`."""
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    )
    Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
    server.server_close()


def watched(page, problems):
    page.on("requestfailed", lambda request: problems.append(request.url))
    page.on("response", lambda answer: answer.status < 400 or problems.append(answer.url))
    return page


def test_each_kind_of_page_opens_from_a_folder(new_phone, problems, assert_accessible, tmp_path):
    series = create_series(slug="club")
    events = [lived_in.free_for_all()]
    events += [lived_in.paired(f, slug=f) for f in ("single-elimination", "round-robin", "tables")]
    for event in events:
        add_event(series=series, event=event)
        lived_in.play_open_matches(event)
    while lived_in.play_open_matches(events[1]):
        pass
    finish_event(event=events[1])
    files = files_of(Site(find_series("club")))
    save_in(tmp_path, files, "series club")
    replay = next(name for name, content in files.items() if b"<replay-viewer" in content)
    page = watched(new_phone(), problems)

    for name in [
        *("index", "members/1", "event-con/index", "event-con/charts", "event-con/matches"),
        *("event-con/players/1", "event-single-elimination/index", "event-round-robin/pairings"),
        *("event-round-robin/cross-table", "event-round-robin/tiebreaks/1"),
        *("event-tables/pairings-by-table", "event-tables/matches/1", replay.removesuffix(".html")),
    ]:
        page.goto((tmp_path / f"{name}.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, name
        assert_accessible(page)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("Step 2 of")).to_be_visible()
    expect(page.get_by_text("Step 1 of")).to_be_hidden()


def test_the_desks_zip_works_under_a_path_of_any_host(
    laptop, sign_in, problems, assert_accessible, host, tmp_path
):
    event = lived_in.paired("single-elimination")
    sign_in(laptop, MembershipFactory(event=event).user)
    laptop.context.grant_permissions(["clipboard-read"])
    laptop.goto("/desk/events/cup/share/")
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Copy").click()
    expect(laptop.get_by_text("Copied.")).to_be_visible()
    assert laptop.evaluate("navigator.clipboard.readText()").startswith("Results so far")
    with laptop.expect_download(timeout=90_000) as download:
        laptop.get_by_role("button", name="Download the site").click(timeout=90_000)
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "club" / "2027")

    watched(laptop, problems).goto(f"{host}/club/2027/")
    for link, file in (("Standings", "standings"), ("Ada", "players/1"), ("Bracket", "bracket")):
        laptop.get_by_role("link", name=link, exact=True).click()
        laptop.wait_for_url(f"{host}/club/2027/{file}.html", wait_until="networkidle")
    expect(laptop.get_by_role("img", name="Bracket")).to_be_visible()
